#pragma once

#include <set>
#include <string>
#include <vector>

#include "casebase/snapshot.h"

namespace jalad::casebase {

/// Of win and the subgoals of the behaviors that are switched on, those that none of them matches.
std::vector<behaviors::Call> goals_without_behavior(const Snapshot& snapshot);

/// The names of a behavior's own goal, its subgoals, and the goals that it gives an importance.
std::set<std::string> goals_used_by(const behaviors::Behavior& behavior);

}  // namespace jalad::casebase
