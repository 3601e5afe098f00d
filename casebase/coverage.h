#pragma once

#include <vector>

#include "casebase/snapshot.h"

namespace jalad::casebase {

/// Of win and the subgoals of the behaviors that are switched on, those that none of them matches.
std::vector<behaviors::Call> goals_without_behavior(const Snapshot& snapshot);

}  // namespace jalad::casebase
