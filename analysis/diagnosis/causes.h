#pragma once

#include <vector>

#include "analysis/diagnosis/diagnosis.h"

namespace jalad::diagnosis {

/// Gives each finding the weightiest of those that explain it as its cause, and sorts the findings:
/// the weightiest first, and no consequence before its cause. To that end a cause takes on the
/// weight of a weightier consequence, and a consequence keeps at most half of its cause's.
///
/// Returns, in the new order, what each counts for in the blame for the whole game. That is the
/// weight that it came with, but a holdup or ending counts for no more than its cause.
std::vector<double> put_causes_first(std::vector<Finding>& findings, const Catalog& catalog);

}  // namespace jalad::diagnosis
