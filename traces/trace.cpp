#include "traces/trace.h"

#include "support/fields.h"

namespace jalad::traces {

std::string describe(const OrderGiven& given, const game::Rules& rules) {
  const auto& order = given.command.order;
  auto text = support::name_of(order.kind);
  if (order.product) text += " " + rules[*order.product].name;
  if (order.target) text += fmt::format(" unit {}", static_cast<int>(*order.target));
  if (order.tile) text += fmt::format(" at {},{}", order.tile->x, order.tile->y);
  text += " by " + support::to_json(order.actors).dump();
  if (given.refused) text += ", refused: " + *given.refused;
  return text;
}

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
