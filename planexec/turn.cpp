#include "planexec/turn.h"

#include "behaviors/print.h"
#include "planexec/groups.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using namespace behaviors;

NodeKind kind_of(const Step& step) {
  const auto* block = std::get_if<Block>(&step.what);
  if (block == nullptr)
    return std::holds_alternative<Action>(step.what) ? NodeKind::order : NodeKind::goal;
  return support::parse_named<NodeKind>(support::name_of(block->flow));
}

}  // namespace

Node& Turn::make_node(int parent, NodeKind kind, std::string text) {
  const int id = ++plan.last_node;
  Node& made = plan.nodes[id] = {.id = id, .parent = parent, .kind = kind};
  if (parent != 0) {
    made.priority = node(parent).priority;
    made.since = node(parent).since;
  }
  events.emplace_back(traces::TreeNode{id, parent, kind, std::move(text)});
  return made;
}

const Node* Turn::step_named(const Node& beside, const std::string& name) const {
  const auto behavior_of = [&](const Node* step) {
    while (step != nullptr && step->kind != NodeKind::behavior)
      step = step->parent != 0 ? &node(step->parent) : nullptr;
    return step;
  };
  const auto latest = std::find_if(plan.nodes.rbegin(), plan.nodes.rend(), [&](const auto& entry) {
    return entry.second.step.name == name && behavior_of(&entry.second) == behavior_of(&beside);
  });
  return latest != plan.nodes.rend() ? &latest->second : nullptr;
}

Node& Turn::add(int parent, Step step) {
  Node& added = make_node(parent, kind_of(step), headline(step));
  if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    added.success = vocabulary().success(subgoal->goal);
    if (const int own = vocabulary().goal(subgoal->goal.name).priority; own != 0)
      added.priority = std::max(added.priority, own);
  } else if (auto* block = std::get_if<Block>(&step.what);
             block != nullptr && block->flow != Flow::repeat && block->flow != Flow::choice) {
    for (auto& inner : std::exchange(block->steps, {}))
      added.children.push_back(add(added.id, std::move(inner)).id);
  }
  added.step = std::move(step);
  std::vector<Term> counts;
  for_each_count(added.step, [&](const Term& count) { counts.push_back(count); });
  if (std::any_of(counts.begin(), counts.end(), formula_in))
    plan.formulas[added.id] = std::move(counts);
  work_out_formulas(*this, added);
  return added;
}

Node& Turn::add_behavior(Node& goal, Behavior behavior) {
  Node& added = make_node(goal.id, NodeKind::behavior, behavior.name);
  goal.children = {added.id};
  for (auto& step : std::exchange(behavior.body, {}))
    added.children.push_back(add(added.id, std::move(step)).id);
  added.behavior = std::move(behavior);
  return added;
}

void Turn::remove(int id) {
  for (const int child : node(id).children) remove(child);
  for (const int child : node(id).raised) remove(child);
  plan.nodes.erase(id);
  plan.deliberations.erase(id);
  plan.progress.denied.erase(id);
  plan.tallies.erase(id);
  plan.formulas.erase(id);
  std::erase_if(plan.legs, [&](const auto& leg) { return leg.second.node == id; });
  events.emplace_back(traces::NodeRemoved{id});
}

void Turn::set_status(Node& node, Status status, std::optional<std::string> reason) {
  if (node.status != status) apply(node, {node.id, status, std::move(reason)});
}

void Turn::note_failure(Node& node, Status status, Cause cause) {
  if (node.status != status)
    apply(node, {node.id, status, std::move(cause.reason), cause.kind, std::move(cause.condition)});
}

void Turn::apply(Node& node, traces::StatusChanged change) {
  const Status status = node.status = change.status;
  if (status != Status::planning && status != Status::suspended) plan.deliberations.erase(node.id);
  if (ended(status)) plan.claims.release_all(node.id);
  events.emplace_back(std::move(change));
}

bool Turn::available(const game::Unit& unit) const {
  return plan.claims.free(unit.id) && !borrowed.contains(unit.id) && !view.inside(unit) &&
         std::none_of(decisions.commands.begin(), decisions.commands.end(),
                      [&](const game::Command& command) {
                        return game::contains(command.order.actors, unit.id);
                      });
}

void Turn::issue(Node& node, game::Order order) {
  decisions.commands.push_back({std::move(order), "plan", node.id});
  mark_acted(node);
  if (node.status == Status::waiting) set_status(node, Status::issued);
}

void Turn::mark_acted(Node& node) const {
  node.acted = true;
  if (node.parent != 0) mark_acted(this->node(node.parent));
}

bool Turn::seen_to(const Call& sensor, int except) const {
  const auto search = [&](const Node& at, const auto& again) -> bool {
    const bool lives_on =
        at.status == Status::done && at.kind != NodeKind::goal && at.kind != NodeKind::order;
    if (at.id == except || (ended(at.status) && !lives_on)) return false;
    if (at.kind == NodeKind::order)
      return vocabulary().advances({at.action().verb, word(at.action().subject)}, sensor);
    return game::contains(sensors_in(at.success), sensor) ||
           std::any_of(at.children.begin(), at.children.end(),
                       [&](int id) { return again(node(id), again); });
  };
  return search(node(Plan::root), search);
}

}  // namespace jalad::planexec
