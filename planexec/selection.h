#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// The behavior that an open goal is to get.
struct Choice {
  casebase::Case chosen;  ///< Without its episodes.
  bool derived = false;   ///< From the rules.
};

/// A copy of a behavior that fits a goal and the present state.
struct Adapted {
  behaviors::Behavior behavior;
  adaptation::Changes changes;
};

/// The best feasible case for an open goal. Where no case will do, it begins to look ahead and
/// marks the goal as `planned`, or else the rules may supply a behavior.
std::optional<Choice> retrieve(Turn& turn, Node& goal);

/// Fills in the goal's arguments, scales the counts, and drops or adds steps.
Adapted adapt(Turn& turn, const Node& goal, const Choice& choice);

/// Puts a behavior below its goal in place of the last. Its subgoals become goals of the tree.
void insert(Turn& turn, Node& goal, Adapted adapted);

/// Those three in turn. Gives the goal's new status: running, planning, or open if there is nothing
/// for it. It stands in planner.cpp, with the rest of the loop.
Status expand(Turn& turn, Node& goal);

/// The feasible cases for a goal that might come up below `above`, with their counts fitted to it,
/// the best first.
std::vector<behaviors::Behavior> cases_for(const Turn& turn, const Node& above,
                                           const behaviors::Call& goal);

/// Puts a behavior that was planned below its goal.
void adopt_plan(Turn& turn, Node& goal, behaviors::Behavior plan, adaptation::Changes notes);

/// Retrieves for the root again, when a rehearsal has been handed in, or without rehearsals when a
/// new phase of the game begins. If that favors another behavior, it cancels the present one and
/// takes that.
void reconsider(Turn& turn, Node& root);

}  // namespace jalad::planexec
