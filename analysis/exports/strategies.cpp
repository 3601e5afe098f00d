#include "analysis/exports/strategies.h"

namespace jalad::exports {

std::vector<Strategy> strategies_in(const diagnosis::History& tree) {
  std::vector<Strategy> all;
  if (tree.root() == nullptr) return all;
  for (const int id : tree.root()->children) {
    const auto& node = tree[id];
    if (node.kind != traces::NodeKind::behavior) continue;
    if (all.empty() || all.back().plan() != node.text) all.emplace_back();
    all.back().nodes.push_back(&node);
  }
  return all;
}

}  // namespace jalad::exports
