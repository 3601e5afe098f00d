#pragma once

#include <optional>
#include <string>

#include "behaviors/vocabulary.h"

namespace jalad::casebase {

/// Why a behavior, with its parameters bound, cannot be used in this state; nothing if it can.
std::optional<std::string> infeasibility(const behaviors::Behavior& behavior,
                                         const behaviors::Vocabulary& vocabulary,
                                         const game::View& view);

}  // namespace jalad::casebase
