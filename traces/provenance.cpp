#include "traces/provenance.h"

namespace jalad::traces {
namespace {

/// Everything said so far. Removed nodes stay, since a squad can outlast the node that sent it.
struct History {
  std::map<int, TreeNode> nodes;
  std::map<int, Retrieval> latest_retrievals;  // By goal.
  std::map<int, Link> links;                   // By behavior node.
  std::map<int, std::vector<std::string>> changes;
  std::map<std::string, BehaviorUsed> behaviors;

  void note(const Event& event) {
    if (const auto* used = std::get_if<BehaviorUsed>(&event)) behaviors[used->name] = *used;
    if (const auto* found = std::get_if<Retrieval>(&event)) latest_retrievals[found->node] = *found;
    if (const auto* adapted = std::get_if<Adaptation>(&event))
      changes[adapted->node] = adapted->changes;
    if (const auto* added = std::get_if<TreeNode>(&event)) {
      nodes[added->node] = *added;
      if (added->kind != NodeKind::behavior) return;
      links[added->node] = {nodes[added->parent].text, latest_retrievals[added->parent],
                            behaviors[added->text]};
    }
  }

  Provenance explain(game::Cycle cycle, const OrderGiven& order) {
    int node = order.command.node;
    Provenance result{cycle, order, nodes[node].text, changes[node]};
    // A parent is older than its child, which also ends the walk in a damaged trace.
    for (; nodes[node].parent < node && node > 0; node = nodes[node].parent) {
      if (!links.contains(node)) continue;
      result.links.push_back(links[node]);
      result.links.back().changes = changes[node];
    }
    return result;
  }
};

}  // namespace

std::vector<Provenance> provenance(const Trace& trace) {
  History history;
  std::vector<Provenance> orders;
  for (const auto& frame : trace.frames) {
    for (const auto& event : frame.events) {
      history.note(event);
      const auto* order = std::get_if<OrderGiven>(&event);
      if (order != nullptr && order->slot == trace.header.slot())
        orders.push_back(history.explain(frame.state.cycle, *order));
    }
  }
  return orders;
}

}  // namespace jalad::traces
