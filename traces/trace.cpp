#include "traces/trace.h"

namespace jalad::traces {

void TreeView::apply(const Event& event) {
  if (const auto* added = std::get_if<TreeNode>(&event)) nodes[added->node] = *added;
  if (const auto* removed = std::get_if<NodeRemoved>(&event)) nodes.erase(removed->node);
  if (const auto* change = std::get_if<StatusChanged>(&event)) {
    if (const auto found = nodes.find(change->node); found != nodes.end())
      found->second.status = change->status;
  }
}

TreeView tree_at(const Trace& trace, game::Cycle cycle) {
  TreeView tree;
  for (const auto& frame : trace.frames) {
    if (frame.state.cycle > cycle) break;
    for (const auto& event : frame.events) tree.apply(event);
  }
  return tree;
}

}  // namespace jalad::traces
