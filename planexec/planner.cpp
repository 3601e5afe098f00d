#include "planexec/planner.h"

#include "planexec/expansion.h"
#include "planexec/interrupts.h"
#include "planexec/orders/anchorage.h"
#include "planexec/orders/campaigning.h"
#include "planexec/orders/ferrying.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/jams.h"
#include "planexec/orders/ledger.h"
#include "planexec/orders/passages.h"
#include "planexec/orders/production.h"
#include "planexec/queues.h"
#include "planexec/selection.h"
#include "planexec/thinking.h"

namespace jalad::planexec {

namespace {

/// Gives the root.
Node& begin_beat(Turn& turn) {
  auto& plan = turn.plan;
  if (plan.nodes.empty()) turn.add(0, {behaviors::Subgoal{behaviors::win_goal()}});
  for (const auto& behavior : std::exchange(plan.restarted, {})) restart(turn, behavior);
  // With no work allowed, it still retrieves, as slowly as with the least.
  plan.credit = std::min(0, plan.credit) + std::max(1, turn.knowledge.config.planning.think);
  return turn.node(Plan::root);
}

Decisions end_beat(Turn& turn) {
  // A squad whose behavior failed later in the walk has no mission.
  std::erase_if(turn.decisions.missions, [&](const behaviors::Mission& mission) {
    return !turn.plan.nodes.contains(mission.node) || ended(turn.node(mission.node).status);
  });
  for (auto& mission : turn.decisions.missions) mission.course.spells = turn.spells;
  direct_attacks(turn);
  return std::move(turn.decisions);
}

}  // namespace

Planner::Planner(std::shared_ptr<const Knowledge> knowledge, int seed)
    : knowledge_(std::move(knowledge)) {
  const auto& cases = knowledge_->cases.cases;
  if (std::none_of(cases.begin(), cases.end(), [](const casebase::Case& entry) {
        return entry.behavior.enabled && entry.behavior.goal == behaviors::win_goal();
      })) {
    throw support::InputError(
        "the case base has no behavior for 'win' that is switched on, and Jalad has no strategy of "
        "its own; add a demonstration with 'jalad learn'");
  }
  plan_.random.state = static_cast<std::uint64_t>(seed);
}

void Planner::revise(std::shared_ptr<const Knowledge> knowledge, std::optional<int> seed,
                     const std::vector<std::string>& restarted) {
  knowledge_ = std::move(knowledge);
  if (seed) plan_.random.state = static_cast<std::uint64_t>(*seed);
  plan_.restarted.insert(plan_.restarted.end(), restarted.begin(), restarted.end());
}

void Planner::succeed(const traces::Trace& past, traces::Events& events) {
  traces::TreeView tree;
  for (const auto& frame : past.frames) {
    for (const auto& event : frame.events) {
      tree.apply(event);
      if (const auto* added = std::get_if<traces::TreeNode>(&event)) plan_.last_node = added->node;
    }
  }
  if (tree.nodes.empty() || tree.nodes.begin()->first != Plan::root) return;
  const auto win = behaviors::win_goal();
  Node& root = plan_.nodes[Plan::root] = {.id = Plan::root, .step = {behaviors::Subgoal{win}}};
  root.success = knowledge_->cases.vocabulary.success(win);
  // A child is younger than its parent, and goes first.
  for (auto entry = tree.nodes.rbegin(); entry->first != Plan::root; ++entry) {
    const auto& [id, node] = *entry;
    if (node.parent == Plan::root && node.kind == NodeKind::behavior) root.preferred = node.text;
    if (!ended(node.status))
      events.emplace_back(traces::StatusChanged{id, Status::cancelled, "a later Jalad takes over"});
    events.emplace_back(traces::NodeRemoved{id});
  }
}

// The loop of Ontañón, Mishra, Sugandh and Ram. expand() is its planning, for one open goal, and
// act() interleaves that with execution, once a beat.

Status expand(Turn& turn, Node& goal) {
  // 1. Retrieve the behavior that has done best in situations like this one.
  const auto choice = retrieve(turn, goal);
  if (!choice) return goal.planned ? Status::planning : Status::open;
  // 2. Adapt it only now that it is needed, so that it fits the present state.
  auto adapted = adapt(turn, goal, *choice);
  // 3. Expand the tree with it. Each of its subgoals comes back here when its turn comes.
  insert(turn, goal, std::move(adapted));
  return Status::running;
}

Decisions Planner::act(const game::View& view, traces::Events& events,
                       std::set<game::UnitId> borrowed) {
  Turn turn{view, *knowledge_, plan_, events, std::move(borrowed)};
  Node& root = begin_beat(turn);

  // Monitor: see what became of the orders, and whether other goals or another plan are called for.
  follow_jobs(turn);
  review_access(turn);
  raise_goals(turn);
  reconsider(turn, root);

  // Plan: walk the tree. Each open goal goes through expand(), and each ready order gets in line.
  update(turn, root);
  if (ended(root.status)) return {};
  serve_thinking(turn);

  // Execute: share out resources, producers, sites and ferries, and then the workers that are left.
  seek_a_mine(turn);
  book_passages(turn);
  serve_production(turn);
  run_ferries(turn);
  serve_gathering(turn);
  serve_queues(turn);
  employ_the_rest(turn);
  clear_jams(turn);
  clear_the_channels(turn);
  return end_beat(turn);
}

void Planner::conclude(const game::View& view, traces::Events& events) {
  if (plan_.nodes.empty()) return;
  Turn turn{view, *knowledge_, plan_, events};
  Node& root = turn.node(Plan::root);
  if (turn.holds(root.success)) return update(turn, root);
  fail(turn, root,
       {FailureKind::game_over,
        view.own().empty() ? "the game was lost" : "the game ran out of time"});
}

}  // namespace jalad::planexec
