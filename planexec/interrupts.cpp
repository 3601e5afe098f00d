#include "planexec/interrupts.h"

#include <fmt/format.h>

#include <algorithm>

#include "behaviors/print.h"
#include "planexec/expansion.h"

namespace jalad::planexec {

namespace {

using traces::Effect;

const behaviors::Goal& definition(const Turn& turn, const Node& goal) {
  return turn.vocabulary().goal(goal.subgoal().goal.name);
}

/// The behavior that was chosen last has the last word, and then the configuration.
int importance(const Turn& turn, const Node& goal) {
  const auto& defined = definition(turn, goal);
  int value = defined.importance;
  const auto apply = [&](const std::vector<behaviors::Importance>& changes) {
    for (const auto& change : changes) value = change.goal == defined.name ? change.value : value;
  };
  apply(turn.knowledge.config.interrupts.importance);
  for (const auto& [id, node] : turn.plan.nodes) {
    if (node.status == Status::running) apply(node.behavior.importance);
  }
  if (defined.fading && goal.unmet_since)
    value -= (turn.now() - *goal.unmet_since) / *defined.fading;
  return std::max(0, value);
}

bool matters(const Turn& turn, const Node& node) {
  return node.kind == NodeKind::goal && importance(turn, node) >= turn.interrupter->importance;
}

bool shelters(const Turn& turn, const Node& node) {
  return std::any_of(node.children.begin(), node.children.end(), [&](int id) {
    const Node& child = turn.node(id);
    return (!ended(child.status) && matters(turn, child)) || shelters(turn, child);
  });
}

bool outranked(const Turn& turn, const Node& node) {
  if (!turn.interrupter || node.parent == 0) return false;
  for (int id = node.id; id != 0; id = turn.node(id).parent) {
    const Node& above = turn.node(id);
    // Work for the idle takes nothing from any goal.
    const bool for_the_idle =
        above.parent == Plan::root && above.kind == NodeKind::goal && !above.generated;
    // An answer is most needed when there is an alarm.
    if (for_the_idle || (above.generated && above.is_deed()) || matters(turn, above)) return false;
  }
  return !shelters(turn, node);
}

void below(Turn& turn, Node& node, const auto& visit) {
  visit(node);
  for (const auto* ids : {&node.children, &node.raised}) {
    for (const int id : *ids) below(turn, turn.node(id), visit);
  }
}

void suspend(Turn& turn, Node& node) {
  below(turn, node, [&](Node& one) {
    if (ended(one.status) || (one.squads.empty() && one.actors.empty())) return;
    turn.plan.claims.release_all(one.id);
    one.squads.clear();
    one.actors.clear();
    turn.set_status(one, Status::waiting);
  });
  node.resumes_as = node.status;
  turn.events.emplace_back(traces::Interrupt{
      node.id, Effect::suspend, fmt::format("{} is more important", turn.interrupter->goal)});
  turn.set_status(node, Status::suspended);
}

void resume(Turn& turn, Node& node) {
  below(turn, node, [](Node& one) { one.watch = {}; });
  turn.events.emplace_back(
      traces::Interrupt{node.id, Effect::resume, "nothing more important is left"});
  turn.set_status(node, node.resumes_as);
}

std::optional<std::string> cause_to_halt(const Turn& turn, const Node& goal) {
  if (const auto condition = turn.vocabulary().halt(goal.subgoal().goal);
      condition && turn.holds(*condition))
    return to_text(*condition) + " holds";
  if (const auto due = deadline(turn, goal); due && turn.now() > *due)
    return "its deadline has passed";
  return std::nullopt;
}

/// A maintained goal stays, to go on when the cause is gone.
void halt(Turn& turn, Node& goal, const std::string& cause) {
  goal.settled = true;
  if (goal.maintained() && goal.status == Status::waiting) return;
  turn.events.emplace_back(traces::Interrupt{goal.id, Effect::halt, cause});
  // A reason for waiting would be read as a failure.
  finish(turn, goal, goal.maintained() ? Status::waiting : Status::cancelled,
         goal.maintained() ? std::nullopt : std::optional(cause));
}

void sound_alarm(Turn& turn, const behaviors::Call& goal) {
  auto& nodes = turn.plan.nodes;
  const auto known = std::find_if(nodes.begin(), nodes.end(), [&](const auto& entry) {
    const Node& node = entry.second;
    return node.kind == NodeKind::goal && node.started && !ended(node.status) &&
           node.subgoal().goal == goal;
  });
  Node& node =
      known != nodes.end() ? known->second : turn.add(Plan::root, {behaviors::Subgoal{goal, true}});
  if (known == nodes.end()) {
    node.generated = true;
    turn.node(Plan::root).raised.push_back(node.id);
  }
  node.unmet_since = turn.now();
  turn.plan.alarms[goal.name] = node.id;
}

/// Whether an alarm is over. A node that was added for it goes with it.
bool end_alarm(Turn& turn, int id) {
  if (!turn.plan.nodes.contains(id)) return true;
  Node& goal = turn.node(id);
  const bool answered = goal.is_deed() && turn.now() >= goal.resume_at &&
                        (goal.status == Status::holding || goal.status == Status::open);
  if (!answered && !ended(goal.status) && !turn.holds(goal.success) &&
      (goal.status != Status::waiting || cause_to_halt(turn, goal)))
    return false;
  if (!goal.generated) return true;
  if (turn.holds(goal.success)) update(turn, goal);
  finish(turn, goal, goal.status == Status::holding ? Status::done : Status::cancelled);
  std::erase(turn.node(Plan::root).raised, id);
  turn.remove(id);
  return true;
}

void find_interrupter(Turn& turn) {
  // An alarm can be for a node below another alarm's, and has then gone with it.
  std::erase_if(turn.plan.alarms,
                [&](const auto& alarm) { return !turn.plan.nodes.contains(alarm.second); });
  turn.interrupter.reset();
  for (const auto& [name, id] : turn.plan.alarms) {
    const Node& goal = turn.node(id);
    const int value = goal.status == Status::running || goal.status == Status::planning
                          ? importance(turn, goal)
                          : 0;
    if (value > (turn.interrupter ? turn.interrupter->importance : 0))
      turn.interrupter = {name, value};
  }
}

}  // namespace

void raise_goals(Turn& turn) {
  if (!turn.knowledge.config.interrupts.generators) return;
  auto& alarms = turn.plan.alarms;
  std::erase_if(alarms, [&](const auto& alarm) { return end_alarm(turn, alarm.second); });
  for (const auto* goal : turn.knowledge.generators) {
    if (!alarms.contains(goal->name) && turn.holds(*goal->when) && !turn.holds(goal->success) &&
        !(goal->unless && turn.holds(*goal->unless)))
      sound_alarm(turn, {goal->name});
  }
  find_interrupter(turn);
  for (const auto& [name, id] : alarms) {
    if (turn.plan.nodes.contains(id) && turn.node(id).generated) update(turn, turn.node(id));
  }
  find_interrupter(turn);
}

bool interrupted(Turn& turn, Node& node) {
  if (const auto cause = node.kind == NodeKind::goal ? cause_to_halt(turn, node) : std::nullopt) {
    halt(turn, node, *cause);
    return true;
  }
  const bool yields = outranked(turn, node);
  if (yields != (node.status == Status::suspended)) (yields ? suspend : resume)(turn, node);
  return yields;
}

std::optional<game::Cycle> deadline(const Turn& turn, const Node& goal) {
  const auto within = definition(turn, goal).within;
  return within && goal.unmet_since ? std::optional(*goal.unmet_since + *within) : std::nullopt;
}

}  // namespace jalad::planexec
