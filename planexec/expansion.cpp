#include "planexec/expansion.h"

#include "behaviors/print.h"
#include "planexec/groups.h"
#include "planexec/interrupts.h"
#include "planexec/orders/executors.h"
#include "planexec/progress.h"
#include "planexec/queues.h"
#include "planexec/selection.h"

namespace jalad::planexec {
namespace {

/// Goals can need each other without end, as a worker needs a hall and a hall a worker.
constexpr int deepest_tree = 100;

bool blocks_nothing(const Node& node) { return node.status == Status::done || node.settled; }

/// How a node ends when that which it served no longer needs it.
Status parting_status(const Turn& turn, const Node& node) {
  if (!node.started) return Status::cancelled;
  if (node.kind == NodeKind::goal)
    return turn.holds(node.success) ? Status::done : Status::cancelled;
  if (node.kind == NodeKind::order) {
    const auto reached = executor_of(node.action().verb).reached;
    return reached != nullptr && reached(turn, node) ? Status::done : Status::cancelled;
  }
  const bool whole = std::all_of(node.children.begin(), node.children.end(),
                                 [&](int id) { return turn.node(id).status == Status::done; });
  return whole ? Status::done : Status::cancelled;
}

/// Goes into finished blocks too, because maintained goals live on in them.
void wind_up_below(Turn& turn, Node& node) {
  for (const auto* ids : {&node.children, &node.raised}) {
    for (const int id : *ids) {
      Node& child = turn.node(id);
      wind_up_below(turn, child);
      if (!ended(child.status)) turn.set_status(child, parting_status(turn, child));
    }
  }
}

bool predecessors_done(const Turn& turn, const Node& block, const Node& step) {
  return step.step.after.empty() ||
         std::all_of(block.children.begin(), block.children.end(), [&](int id) {
           return !game::contains(step.step.after, turn.node(id).step.name) ||
                  blocks_nothing(turn.node(id));
         });
}

/// The steps of a behavior, or of any block but a repeat.
void update_steps(Turn& turn, Node& node) {
  if (node.status == Status::waiting) turn.set_status(node, Status::running);
  bool all_done = true;
  bool its_turn = true;
  for (const int id : node.children) {
    Node& step = turn.node(id);
    const bool ready =
        node.kind == NodeKind::parallel
            ? step.started || predecessors_done(turn, node, step) || overdue(turn, step)
        : node.kind == NodeKind::queue
            ? step.started || (its_turn && !awaits_prerequisite(turn, step))
            : all_done;
    if (ready) update(turn, step);
    if (step.status == Status::failed && !drop(turn, step))
      return fail(turn, node, {FailureKind::step_failed, "a step failed: " + headline(step.step)});
    all_done = all_done && blocks_nothing(step);
    its_turn = node.kind == NodeKind::queue && its_turn && under_way(turn, step);
  }
  if (node.kind == NodeKind::queue && !all_done) turn.queues.push_back(node.id);
  if (all_done) turn.set_status(node, Status::done);
}

void update_repeat(Turn& turn, Node& node) {
  const auto& block = std::get<behaviors::Block>(node.step.what);
  if (block.times > 0 ? node.finished_jobs >= block.times : holds_at(turn, node, block.until))
    return finish(turn, node, Status::done);
  turn.set_status(node, Status::running);
  if (turn.now() < node.resume_at) return;
  if (!node.children.empty() && ended(turn.node(node.children[0]).status))
    turn.remove(std::exchange(node.children, {})[0]);
  if (node.children.empty()) {
    node.children = {turn.add(node.id, block.steps.size() == 1
                                           ? block.steps[0]
                                           : behaviors::Step{behaviors::Block{
                                                 behaviors::Flow::sequence, block.steps}})
                         .id};
  }
  Node& round = turn.node(node.children[0]);
  update(turn, round);
  if (!ended(round.status)) return;
  wind_up_below(turn, round);
  ++node.finished_jobs;
  node.attempts = round.acted ? 0 : node.attempts + 1;
  if (!round.acted) node.resume_at = turn.now() + turn.config().retry_pause;
  if (!round.acted && block.times == 0 && node.attempts >= turn.config().attempts)
    fail(turn, node, {FailureKind::idle_repeat, "its steps did nothing"});
}

/// It chooses once, when its turn comes.
void update_choice(Turn& turn, Node& node) {
  if (node.status == Status::waiting) {
    const auto& block = std::get<behaviors::Block>(node.step.what);
    const bool holds = holds_at(turn, node, block.until);
    turn.events.emplace_back(traces::Adaptation{
        node.id, {holds ? "its condition holds" : "its condition does not hold"}});
    for (auto& step : branch(block, holds))
      node.children.push_back(turn.add(node.id, std::move(step)).id);
  }
  update_steps(turn, node);
}

void update_group(Turn& turn, Node& node) {
  if (interrupted(turn, node) || !keep_group(turn, node)) return;
  keep_tally(turn, node);
  update_steps(turn, node);
}

Cause unmet(FailureKind kind, const std::string& reason, const behaviors::Condition& condition) {
  return {kind, reason + ": " + to_text(condition), to_text(condition)};
}

void update_behavior(Turn& turn, Node& node) {
  const auto& behavior = node.behavior;
  for (const auto& condition : behavior.alive) {
    if (!turn.holds(condition))
      return fail(turn, node,
                  unmet(FailureKind::alive_condition, "an alive condition failed", condition));
  }
  for (const auto& condition : behavior.preconditions) {
    if (node.status != Status::waiting || turn.holds(condition)) continue;
    if (node.watch.stalled(0, turn.now(), turn.config().patience)) {
      fail(turn, node, unmet(FailureKind::precondition, "a precondition never held", condition));
    }
    return;
  }
  for (int i = 0; i < std::ssize(behavior.constraints); ++i) {
    if (turn.holds(behavior.constraints[i])) {
      node.broken.erase(i);
    } else if (node.broken.insert(i).second) {
      turn.events.emplace_back(traces::ConstraintBroken{node.id, to_text(behavior.constraints[i])});
    }
  }
  update_steps(turn, node);
}

/// Whether a goal is being pursued for its own sake, through others.
bool circular(const Turn& turn, const Node& goal) {
  int depth = 0;
  for (int id = goal.parent; id != 0; id = turn.node(id).parent) {
    const Node& above = turn.node(id);
    if (++depth > deepest_tree ||
        (above.kind == NodeKind::goal && above.subgoal().goal == goal.subgoal().goal))
      return true;
  }
  return false;
}

void give_up(Turn& turn, Node& goal, FailureKind kind, const char* reason) {
  if (!goal.maintained() && goal.parent != 0) return fail(turn, goal, {kind, reason});
  goal.settled = goal.maintained();
  goal.resume_at = turn.now() + turn.config().retry_pause;
}

void reopen(Turn& turn, Node& goal, Node& behavior) {
  // A maintained goal can slip while its behavior works, and then it needs the same again.
  const bool served = behavior.status == Status::done && behavior.acted &&
                      (goal.maintained() || turn.plan.formulas.contains(goal.id));
  if (behavior.status == Status::done && !served)
    turn.note_failure(behavior, Status::failed,
                      {FailureKind::goal_unmet, "it ended with its goal unmet"});
  // Cool-downs stand still while another is tried, or two slow failures could take turns for ever.
  for (auto& [name, until] : goal.cooling) {
    if (until > goal.resume_at) until += turn.now() - goal.resume_at;
  }
  if (!served) goal.cooling[behavior.behavior.name] = turn.now() + turn.config().cool_down;
  wind_up_below(turn, behavior);
  turn.set_status(goal, Status::open);
}

/// A goal that `means done` is tried once, unless it is maintained or nothing came of that.
void conclude_deed(Turn& turn, Node& goal, Node& behavior) {
  if (behavior.status != Status::done && !behavior.acted) return reopen(turn, goal, behavior);
  if (goal.maintained()) {
    goal.resume_at =
        turn.now() + (denied(turn, behavior) ? turn.config().patience : turn.config().retry_pause);
    return finish(turn, goal, Status::holding);
  }
  if (behavior.status == Status::done) return finish(turn, goal, Status::done);
  fail(turn, goal, {FailureKind::step_failed, "its behavior failed"});
}

void update_goal(Turn& turn, Node& goal) {
  if (goal.is_deed() && goal.maintained()) {
    goal.settled = true;
    if (goal.status == Status::holding && turn.now() < goal.resume_at) return;
  }

  // 1. A goal that holds needs nothing more.
  if (turn.holds(goal.success)) {
    if (!goal.children.empty() && !ended(turn.node(goal.children[0]).status))
      finish(turn, turn.node(goal.children[0]), Status::done);
    goal.unmet_since.reset();
    goal.settled = goal.maintained();
    return goal.maintained() ? turn.set_status(goal, Status::holding)
                             : finish(turn, goal, Status::done);
  }
  // 2. An interrupt can halt or suspend it.
  if (!goal.unmet_since) goal.unmet_since = turn.now();
  if (interrupted(turn, goal)) return;
  pass_if_stuck(turn, goal);

  // 3. An open goal gets a behavior, or is planned for, if there is work left in this beat.
  if (goal.status != Status::running && goal.status != Status::planning) {
    turn.set_status(goal, Status::open);
    if (turn.now() < goal.resume_at || turn.plan.credit <= 0) return;
    if (circular(turn, goal))
      return give_up(turn, goal, FailureKind::circular_goal, "it is needed for itself");
    turn.set_status(goal, expand(turn, goal));
    if (goal.status == Status::open)
      return give_up(turn, goal, FailureKind::no_behavior, "no behavior is left for it");
    goal.resume_at = turn.now();
  }
  if (goal.status == Status::planning) return turn.thinking.push_back(goal.id);

  // 4. The behavior starts when its preconditions hold, and its ready orders go out.
  Node& behavior = turn.node(goal.children[0]);
  update(turn, behavior);
  if (goal.parent == 0 && !ended(behavior.status) && spent(turn))
    fail(turn, behavior, {FailureKind::stalled, "it has done all that it can"});
  // 5. If it has ended, it has not met the goal, unless carrying it out was all that was wanted.
  if (ended(behavior.status)) (goal.is_deed() ? conclude_deed : reopen)(turn, goal, behavior);
}

void update_order(Turn& turn, Node& node) {
  if (!interrupted(turn, node)) executor_of(node.action().verb).update(turn, node);
}

}  // namespace

void update(Turn& turn, Node& node) {
  const bool block = node.kind == NodeKind::sequence || node.kind == NodeKind::parallel ||
                     node.kind == NodeKind::queue || node.kind == NodeKind::choice;
  // A block that is done lives on for its maintained goals, unless `until` has cancelled its steps.
  const auto cancelled = [&](int id) { return turn.node(id).status == Status::cancelled; };
  if (ended(node.status) &&
      !(block && node.status == Status::done &&
        !(node.step.until && std::any_of(node.children.begin(), node.children.end(), cancelled))))
    return;
  if (!node.started) {
    if (!cue_has_come(turn, node)) return;
    node.started = true;
    node.watch = {};
  }
  if (!turn.plan.formulas.empty()) work_out_formulas(turn, node);
  if (node.step.until && has_run_its_time(turn, node)) {
    return finish(turn, node, Status::done, to_text(*node.step.until) + " holds");
  }
  switch (node.kind) {
    case NodeKind::choice: return update_choice(turn, node);
    case NodeKind::group: return update_group(turn, node);
    case NodeKind::goal: return update_goal(turn, node);
    case NodeKind::behavior: return update_behavior(turn, node);
    case NodeKind::repeat: return update_repeat(turn, node);
    case NodeKind::order: return update_order(turn, node);
    default: return update_steps(turn, node);
  }
}

void finish(Turn& turn, Node& node, Status status, std::optional<std::string> reason) {
  wind_up_below(turn, node);
  turn.set_status(node, status, std::move(reason));
}

void fail(Turn& turn, Node& node, Cause cause) {
  if (is_denial(cause.kind)) turn.plan.progress.denied.insert(node.id);
  wind_up_below(turn, node);
  turn.note_failure(node, Status::failed, std::move(cause));
}

void restart(Turn& turn, const std::string& behavior) {
  for (auto& [id, node] : turn.plan.nodes) {
    node.cooling.erase(behavior);
    if (node.kind != NodeKind::behavior || node.behavior.name != behavior || ended(node.status))
      continue;
    finish(turn, node, Status::cancelled, "it is started anew");
    turn.set_status(turn.node(node.parent), Status::open);
    turn.node(node.parent).preferred = behavior;
  }
}

std::optional<behaviors::Call> pursue(Turn& turn, Node& node,
                                      const std::vector<behaviors::Call>& needs) {
  std::erase_if(node.raised, [&](int id) {
    Node& goal = turn.node(id);
    if (goal.generated) return false;
    if (goal.status != Status::done && game::contains(needs, goal.subgoal().goal)) return false;
    if (turn.holds(goal.success)) update(turn, goal);
    if (!ended(goal.status)) finish(turn, goal, Status::cancelled);
    turn.remove(id);
    return true;
  });
  for (const auto& need : needs) {
    const auto known = std::find_if(node.raised.begin(), node.raised.end(),
                                    [&](int id) { return turn.node(id).subgoal().goal == need; });
    Node& goal =
        turn.node(known != node.raised.end()
                      ? *known
                      : node.raised.emplace_back(turn.add(node.id, {behaviors::Subgoal{need}}).id));
    update(turn, goal);
    if (goal.status == Status::failed) return need;
  }
  return std::nullopt;
}

std::optional<behaviors::Call> pursue_at_root(Turn& turn, const std::string& word,
                                              const std::vector<behaviors::Call>& needs) {
  auto& raised = turn.node(Plan::root).raised;
  const auto others = std::stable_partition(raised.begin(), raised.end(), [&](int id) {
    const auto& goal = turn.node(id).subgoal().goal;
    return goal.name == word || game::contains(goal.arguments, behaviors::Term(word));
  });
  if (needs.empty() && others == raised.begin()) return std::nullopt;
  const std::vector<int> kept(others, raised.end());
  raised.erase(others, raised.end());
  auto failed = pursue(turn, turn.node(Plan::root), needs);
  raised.insert(raised.end(), kept.begin(), kept.end());
  return failed;
}

}  // namespace jalad::planexec
