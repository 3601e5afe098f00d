#pragma once

#include <string>
#include <vector>

#include "analysis/diagnosis/history.h"

namespace jalad::exports {

/// A stretch of a game in which the agent followed one plan, which is a behavior for `win`.
struct Strategy {
  std::vector<const diagnosis::History::Node*> nodes;  ///< Several if it was started anew.

  [[nodiscard]] const std::string& plan() const { return nodes.front()->text; }
  [[nodiscard]] game::Cycle from() const { return nodes.front()->added(); }
  /// How it ended, or last stood.
  [[nodiscard]] const diagnosis::History::Change& last() const {
    return nodes.back()->changes.back();
  }
};

/// In order of time. They point into the tree.
std::vector<Strategy> strategies_in(const diagnosis::History& tree);

}  // namespace jalad::exports
