#pragma once

#include <optional>
#include <vector>

#include "behaviors/vocabulary.h"

namespace jalad::adaptation {

/// The goals to reach before `product` can be ordered: a producer, and what the tech tree needs.
std::vector<behaviors::Call> prerequisites(game::TypeId product, const game::View& view);

/// The goal of a first hall, while we have none and can still pay for one. Without it no gold
/// comes in, so nothing else may be bought first.
std::optional<behaviors::Call> income_prerequisite(const game::View& view);

}  // namespace jalad::adaptation
