#pragma once

#include "adaptation/adapter.h"

namespace jalad::adaptation {

/// Drops the steps whose result already holds or cannot be had in this game, with those that served
/// only them, and puts a subgoal before each step or behavior whose precondition nothing supplies.
/// Income, maintained goals and repeats are not dropped for holding, as what they make gets used
/// up.
void adapt_structure(behaviors::Behavior& behavior, const behaviors::Vocabulary& vocabulary,
                     const game::View& view, Changes& changes);

}  // namespace jalad::adaptation
