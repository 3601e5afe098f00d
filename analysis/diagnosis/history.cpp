#include "analysis/diagnosis/history.h"

#include <algorithm>

namespace jalad::diagnosis {
namespace {

/// The planner's trees are shallower. It bounds the recursion of whatever walks this one.
constexpr int deepest = 500;

}  // namespace

const History::Change& History::Node::at(game::Cycle cycle) const {
  return *std::prev(
      std::partition_point(changes.begin() + 1, changes.end(),
                           [&](const Change& change) { return change.cycle <= cycle; }));
}

void History::add(game::Cycle cycle, const traces::TreeNode& added) {
  Node node{added.node, added.parent, 0, added.kind, added.text, {{cycle, added.status}}};
  if (!nodes_.empty()) {
    const auto parent = nodes_.find(added.parent);
    if (parent == nodes_.end() || added.node <= nodes_.rbegin()->first ||
        parent->second.depth >= deepest)
      return;
    parent->second.children.push_back(added.node);
    node.depth = parent->second.depth + 1;
  }
  if (const auto used = latest_.find(added.text);
      added.kind == traces::NodeKind::behavior && used != latest_.end())
    node.used = used->second;
  nodes_[added.node] = std::move(node);
}

void History::apply(game::Cycle cycle, const traces::Event& event) {
  if (const auto* used = std::get_if<traces::BehaviorUsed>(&event)) {
    latest_[used->name] = behaviors_.size();
    behaviors_.push_back(*used);
  }
  if (const auto* added = std::get_if<traces::TreeNode>(&event)) add(cycle, *added);
  if (const auto* change = std::get_if<traces::StatusChanged>(&event);
      change != nullptr && nodes_.contains(change->node)) {
    const auto known = with_kind(*change);
    nodes_[known.node].changes.push_back(
        {cycle, known.status, known.reason.value_or(""), known.failure, known.condition});
  }
  if (const auto* gone = std::get_if<traces::NodeRemoved>(&event);
      gone != nullptr && nodes_.contains(gone->node))
    nodes_[gone->node].removed = cycle;
  if (const auto* adapted = std::get_if<traces::Adaptation>(&event);
      adapted != nullptr && game::contains(adapted->changes, traces::Adaptation::letting_go))
    let_go_.try_emplace(adapted->node, cycle);
}

std::optional<game::Cycle> History::let_go(const Node& node) const {
  const auto found = let_go_.find(node.id);
  return found != let_go_.end() ? std::optional(found->second) : std::nullopt;
}

std::vector<const History::Node*> History::children(const Node& node, game::Cycle cycle) const {
  std::vector<const Node*> present;
  for (const int id : node.children) {
    const Node& child = nodes_.at(id);
    if (child.added() > cycle) break;
    if (child.present(cycle)) present.push_back(&child);
  }
  return present;
}

const History::Node* History::owner(const Node& node, game::Cycle cycle) const {
  const Node* above = &node;
  for (; above->depth > 0; above = &nodes_.at(above->parent)) {
    if (is_case(*above)) return above;
  }
  const Node* last = nullptr;
  for (const int id : above->children) {
    const Node& child = nodes_.at(id);
    if (child.added() > cycle && last != nullptr) break;
    if (is_case(child)) last = &child;
  }
  return last;
}

}  // namespace jalad::diagnosis
