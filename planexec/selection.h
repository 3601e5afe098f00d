#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Retrieves the best behavior for an open goal, adapts it, and puts it below the goal in place of
/// the last. Where no case will do, it begins to look ahead, or the rules may supply one. Gives
/// the goal's new status: running, planning, or open if there is nothing for it.
Status expand(Turn& turn, Node& goal);

/// The feasible cases for a goal that might come up below `above`, with their counts fitted to it,
/// the best first.
std::vector<behaviors::Behavior> cases_for(const Turn& turn, const Node& above,
                                           const behaviors::Call& goal);

/// Puts a behavior that was planned below its goal.
void adopt_plan(Turn& turn, Node& goal, behaviors::Behavior plan, adaptation::Changes notes);

/// When a new phase of the game begins, retrieves for the root again. If the episodes of that phase
/// favor another behavior, it cancels the present one and takes that.
void reconsider(Turn& turn, Node& root);

}  // namespace jalad::planexec
