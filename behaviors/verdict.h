#pragma once

// What can be told of a formula or a condition without a game.

#include <optional>

#include "behaviors/condition.h"

namespace jalad::behaviors {

/// Nothing if it depends on a sensor or a parameter.
std::optional<int> constant_of(const Term& term);
bool divides_by_zero(const Term& term);

/// Whether it holds in every state, or in none, by the values that its sensor can have. Nothing if
/// that depends on the state.
std::optional<bool> verdict_on(const Comparison& comparison);
/// Whether what they ask of one sensor cannot all hold, as in `cycle > 9 and cycle < 5`.
bool contradict(const std::vector<Comparison>& all);

}  // namespace jalad::behaviors
