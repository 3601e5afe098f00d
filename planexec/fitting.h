#pragma once

#include <map>
#include <string>
#include <vector>

#include "planexec/turn.h"

namespace jalad::planexec {

/// The cases for a subgoal that do not fit the plan above it, by index, each with the reason. A
/// case does not fit if it needs a building that neither stands nor is asked for anywhere in the
/// tree, unless the plan's own `demonstration` showed it. If no case fits, none is listed.
std::map<std::size_t, std::string> misfits(const Turn& turn,
                                           const std::vector<casebase::Score>& cases,
                                           const std::string& demonstration);

}  // namespace jalad::planexec
