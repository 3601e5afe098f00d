#pragma once

#include <optional>

#include "behaviors/vocabulary.h"

namespace jalad::adaptation {

/// A behavior that follows from the rules alone, for a goal that asks only for food, gatherers, an
/// open way, or so many of a named type. Every number in it is the goal's. There is none for a goal
/// that leaves a choice, such as what an army is made of or when it attacks.
std::optional<behaviors::Behavior> derive(const behaviors::Call& goal,
                                          const behaviors::Vocabulary& vocabulary, game::Race race);

/// The role of the building that feeds the most for its price.
std::optional<std::string> best_farm(const game::Rules& rules);

}  // namespace jalad::adaptation
