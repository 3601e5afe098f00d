#pragma once

#include <vector>

#include "learning/instances.h"
#include "learning/ordering.h"

namespace jalad::learning {

/// The steps for those orders of an instance that no subgoal covers, given in time order. Recurring
/// orders become one step with a count, and attack waves a repeat with the sizes that were shown.
std::vector<TimedStep> fold_orders(const std::vector<const Deed*>& deeds, const Instance& instance,
                                   const Demonstration& demonstration);

}  // namespace jalad::learning
