#pragma once

#include <string>

#include "analysis/diagnosis/history.h"

namespace jalad::exports {

/// The goal tree at a cycle, colored by status: for Graphviz, and drawn as an outline.
std::string tree_as_dot(const diagnosis::History& tree, game::Cycle cycle);
std::string tree_as_svg(const diagnosis::History& tree, game::Cycle cycle);

}  // namespace jalad::exports
