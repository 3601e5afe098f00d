#include "planexec/planner.h"

#include "planexec/expansion.h"
#include "planexec/interrupts.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/ledger.h"
#include "planexec/orders/production.h"
#include "planexec/queues.h"
#include "planexec/selection.h"
#include "planexec/thinking.h"

namespace jalad::planexec {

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

Decisions Planner::act(const game::View& view, traces::Events& events,
                       std::set<game::UnitId> borrowed) {
  Turn turn{view, *knowledge_, plan_, events, std::move(borrowed)};
  if (plan_.nodes.empty()) turn.add(0, {behaviors::Subgoal{behaviors::win_goal()}});
  Node& root = turn.node(Plan::root);
  for (const auto& behavior : std::exchange(plan_.restarted, {})) restart(turn, behavior);

  // 1. See what became of the work in flight.
  follow_jobs(turn);
  // 2. Raise the goals that cannot wait, expand the open ones, and let the ready orders get in
  //    line. With no work allowed, it still retrieves, as slowly as with the least.
  const int think = std::max(1, knowledge_->config.planning.think);
  plan_.credit = std::min(0, plan_.credit) + think;
  raise_goals(turn);
  reconsider(turn, root);
  update(turn, root);
  if (ended(root.status)) return {};
  serve_thinking(turn);
  // 3. Share out resources, producers and sites, and then the workers that are left.
  serve_production(turn);
  serve_queues(turn);
  serve_gathering(turn);
  // 4. Find work for any that the cases have no use for.
  pursue(turn, root, work_for_the_idle(turn));
  serve_gathering(turn);

  // A squad whose behavior failed later in the walk has no mission.
  std::erase_if(turn.decisions.missions, [&](const behaviors::Mission& mission) {
    return !plan_.nodes.contains(mission.node) || ended(turn.node(mission.node).status);
  });
  return std::move(turn.decisions);
}

void Planner::conclude(const game::View& view, traces::Events& events) {
  if (plan_.nodes.empty()) return;
  Turn turn{view, *knowledge_, plan_, events};
  Node& root = turn.node(Plan::root);
  if (turn.holds(root.success)) return update(turn, root);
  finish(turn, root, Status::failed,
         view.own().empty() ? "the game was lost" : "the game ran out of time");
}

}  // namespace jalad::planexec
