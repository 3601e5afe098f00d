#pragma once

#include "learning/deeds.h"

namespace jalad::learning {

using Labels = std::vector<behaviors::Call>;

/// The goals that each deed served, broadest first, judging by the states alone. A deed that served
/// none, or that the planner could not repeat, has none.
std::vector<Labels> recognize_goals(const std::vector<Deed>& deeds,
                                    const Demonstration& demonstration);

}  // namespace jalad::learning
