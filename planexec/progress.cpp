#include "planexec/progress.h"

#include <algorithm>

#include "behaviors/print.h"
#include "planexec/groups.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {
namespace {

/// An attack is overdue at this many times the numbers of its cue.
constexpr int overdue_factor = 2;

/// Rises as the first alternative of a condition comes closer.
int closeness(const Turn& turn, const behaviors::Condition& condition) {
  int sum = 0;
  for (const auto& comparison : condition.alternatives.at(0)) {
    for (const auto* operand : {&comparison.left, &comparison.right}) {
      if (const auto* sensor = std::get_if<behaviors::Call>(operand))
        sum += turn.vocabulary().read_sensor(*sensor, turn.view);
    }
  }
  return sum;
}

/// Getting past a step of the plan itself is progress too. Below that it can recur without end.
void note(Turn& turn, int node, std::string change) {
  int above = turn.node(node).parent;
  while (above != 0 && turn.node(above).kind != NodeKind::goal &&
         turn.node(above).kind != NodeKind::repeat)
    above = turn.node(above).parent;
  if (above == Plan::root) turn.plan.progress.latest = turn.now();
  turn.events.emplace_back(traces::Adaptation{node, {std::move(change)}});
}

bool attacks(const Turn& turn, const Node& step) {
  if (step.kind == NodeKind::order) return step.action().verb == behaviors::Verb::attack;
  return step.kind == NodeKind::goal &&
         turn.vocabulary().advances({behaviors::Verb::attack, "all"}, step.success);
}

/// Whether a cue asks only for soldiers, and the army's own plan is at work on a building for
/// them, or on the very first. That takes longer than a cue would wait.
bool soldiers_are_coming(const Turn& turn, const behaviors::Condition& cue) {
  const auto army = behaviors::count_of("army");
  const auto needs = thresholds(cue);
  if (needs.size() != 1 || needs[0].sensor != army) return false;
  const bool none = turn.vocabulary().read_sensor(army, turn.view) == 0;
  return std::any_of(turn.plan.nodes.begin(), turn.plan.nodes.end(), [&](const auto& entry) {
    const Node& node = entry.second;
    if (!node.started || ended(node.status) || !makes_something(turn, node)) return false;
    const auto& product = turn.view.rules()[product_of(turn, node)];
    const bool feeds = product.supply > 0 && product.made_with == game::OrderKind::build;
    if (feeds || !(product.is_building() || none)) return false;
    for (int id = node.parent; id != 0; id = turn.node(id).parent) {
      if (game::contains(sensors_in(turn.node(id).success), army)) return true;
    }
    return false;
  });
}

/// Whether a cue lacks workers, and the first hall is going up or an order for them is at work.
/// That can wait longer for a farm than a cue would, and has time-outs of its own.
bool workers_are_coming(const Turn& turn, const behaviors::Condition& cue) {
  const auto workers = behaviors::count_of("worker");
  const auto lacks = [&](const behaviors::Threshold& need) {
    return need.sensor == workers &&
           turn.vocabulary().read_sensor(workers, turn.view) < need.amount;
  };
  if (std::ranges::none_of(thresholds(cue), lacks)) return false;
  if (const auto hall = turn.view.resolve("hall");
      hall && turn.view.count(*hall) == 0 && coming(turn, *hall) > 0)
    return true;
  return std::ranges::any_of(turn.plan.nodes, [&](const auto& entry) {
    const Node& node = entry.second;
    return node.started && !ended(node.status) && makes_something(turn, node) &&
           turn.view.rules()[product_of(turn, node)].is_worker();
  });
}

bool at_work(const Node& node) {
  if (ended(node.status)) return false;
  if (node.status == Status::planning) return true;
  if (node.kind != NodeKind::order) return false;
  // These have time-outs of their own.
  return node.shortage.resource ||
         (!node.actors.empty() && node.status == Status::running && !casts(node.action().verb));
}

}  // namespace

bool is_denial(FailureKind kind) {
  using enum FailureKind;
  return game::contains(
      std::array{impossible, no_resource, no_food, no_workers, no_site, no_way, circular_goal},
      kind);
}

bool denied(const Turn& turn, const Node& node) {
  if (turn.plan.progress.denied.contains(node.id)) return true;
  // No behavior could even be tried.
  if (node.kind == NodeKind::goal && node.children.empty()) return node.status == Status::failed;
  const auto any = [&](const std::vector<int>& ids) {
    return std::any_of(ids.begin(), ids.end(), [&](int id) {
      const Node& below = turn.node(id);
      // A block that has dropped a step is done, and a node that failed has no other failure.
      const bool fell_short =
          below.status == Status::failed
              ? node.status != Status::failed || !below.settled || node.kind == NodeKind::behavior
              : below.status == Status::done && below.kind != NodeKind::goal &&
                    below.kind != NodeKind::order;
      return fell_short && denied(turn, below);
    });
  };
  return any(node.children) || any(node.raised);
}

bool drop(Turn& turn, Node& step) {
  if (step.settled) return true;
  const bool manoeuvre = step.is_deed() || (step.kind == NodeKind::group &&
                                            turn.node(step.parent).children.size() > 1);
  if (!manoeuvre && !denied(turn, step)) return false;
  step.settled = true;
  note(turn, step.parent,
       fmt::format("dropped '{}': {}", headline(step.step),
                   manoeuvre ? "the rest does not depend on it" : "this game cannot give it"));
  return true;
}

bool cue_has_come(Turn& turn, Node& step) {
  if (!step.step.cue || holds_at(turn, step, *step.step.cue)) return true;
  if (!step.watch.stopped_rising(closeness(turn, *step.step.cue), turn.now(),
                                 turn.config().cue_patience))
    return false;
  if (soldiers_are_coming(turn, *step.step.cue) || workers_are_coming(turn, *step.step.cue)) {
    step.watch = {};
    return false;
  }
  note(turn, step.id, "passed over the cue, which came no closer");
  return true;
}

bool overdue(Turn& turn, const Node& step) {
  if (!step.step.cue || !turn.holds(*step.step.cue)) return false;
  const auto needs = thresholds(*step.step.cue);
  const auto doubled = [&](const behaviors::Threshold& need) {
    return need.sensor == behaviors::count_of("army") &&
           turn.vocabulary().read_sensor(need.sensor, turn.view) / overdue_factor >= need.amount;
  };
  if (std::none_of(needs.begin(), needs.end(), doubled) || !attacks(turn, step)) return false;
  note(turn, step.id, "waited for no other step, as the army is twice what the cue asks for");
  return true;
}

void pass_if_stuck(Turn& turn, Node& goal) {
  if (goal.settled || !goal.maintained() || goal.generated) return;
  const auto& first = goal.success.alternatives.at(0).at(0).left;
  const auto* sensor = std::get_if<behaviors::Call>(&first);
  // The workforce bends its shares, so a number of gatherers is no more than a cue.
  const bool share = sensor != nullptr && sensor->name == "gatherers";
  if (!goal.watch.stopped_rising(closeness(turn, goal.success), turn.now(),
                                 share ? turn.config().cue_patience : turn.config().patience))
    return;
  goal.settled = true;
  note(turn, goal.id, traces::Adaptation::letting_go);
}

bool spent(Turn& turn) {
  auto& progress = turn.plan.progress;
  const int enemies = static_cast<int>(turn.view.enemies().size());
  const bool struck = enemies < std::exchange(progress.enemies, enemies);
  if (struck || !turn.plan.jobs.empty() || progress.latest < turn.node(Plan::root).resume_at)
    progress.latest = turn.now();
  // That leaves a step the time to fail, and another behavior the time to fail too.
  if (turn.now() - progress.latest <= 2 * turn.config().patience + turn.config().retry_pause)
    return false;
  progress.latest = turn.now();
  return std::none_of(turn.plan.nodes.begin(), turn.plan.nodes.end(),
                      [](const auto& entry) { return at_work(entry.second); });
}

}  // namespace jalad::planexec
