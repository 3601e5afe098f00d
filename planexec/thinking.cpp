#include "planexec/thinking.h"

#include <algorithm>

#include "adaptation/prerequisites.h"
#include "planexec/expansion.h"
#include "planexec/interrupts.h"
#include "planexec/lookahead/posing.h"
#include "planexec/orders/settling.h"
#include "planexec/selection.h"

namespace jalad::planexec {

namespace {

std::optional<std::string> cause_to_execute(const Turn& turn, const Node& goal,
                                            const lookahead::Deliberation::Progress& progress) {
  if (progress.exhausted) return "every plan has been tried";
  if (!lookahead::more_pays(turn.knowledge.profile, progress.steps,
                            turn.knowledge.config.planning.think, progress.duration))
    return "more planning would not pay";
  if (const auto due = deadline(turn, goal);
      due && turn.now() + game::beat + progress.duration > *due)
    return "its deadline leaves no more time";
  return std::nullopt;
}

void think(Turn& turn, Node& goal, int budget) {
  auto& deliberation = turn.plan.deliberations.at(goal.id);
  const int before = deliberation.progress().steps;
  turn.plan.credit -=
      deliberation.run(std::min(budget, turn.knowledge.profile.back().steps - before));
  const auto progress = deliberation.progress();
  if (progress.steps > before)
    turn.events.emplace_back(
        traces::Thought{goal.id, progress.steps, progress.abstractness, progress.duration});

  const auto cause = cause_to_execute(turn, goal, progress);
  if (!cause) return;
  turn.events.emplace_back(traces::Interrupt{goal.id, traces::Effect::execute, *cause});
  adaptation::Changes notes;
  auto plan = deliberation.plan(notes);
  adopt_plan(turn, goal, std::move(plan), std::move(notes));
  goal.resume_at = turn.now();
  turn.set_status(goal, Status::running);
  update(turn, goal);
}

}  // namespace

bool begin_thinking(Turn& turn, Node& goal) {
  const auto& config = turn.knowledge.config.planning;
  if (!config.look_ahead || config.think == 0) return false;
  // A forecast would put the hall first.
  if (adaptation::income_prerequisite(turn.view) && !hall_before(turn, goal)) return false;
  // Interpreting what a plan has left abstract must be quick.
  for (int id = goal.parent; id != 0; id = turn.node(id).parent) {
    if (turn.node(id).planned) return false;
  }
  lookahead::Circumstances circumstances{
      turn.view,
      turn.vocabulary(),
      {},
      [&](const behaviors::Call& wanted) { return cases_for(turn, goal, wanted); },
      [&](const std::string& role) { return turn.seen_to(behaviors::count_of(role), goal.id); }};
  for (const auto& entry : turn.plan.jobs) circumstances.jobs.push_back(entry.job);
  auto problem = lookahead::pose(goal.subgoal().goal, circumstances);
  if (!problem) return false;
  lookahead::Deliberation deliberation(std::move(*problem), config.weight);
  if (!deliberation.feasible()) return false;
  turn.plan.deliberations[goal.id] = std::move(deliberation);
  return true;
}

void serve_thinking(Turn& turn) {
  auto line = std::exchange(turn.thinking, {});
  std::erase_if(line, [&](int id) { return !turn.plan.deliberations.contains(id); });
  for (int left = static_cast<int>(line.size()); const int id : line) {
    // An earlier one's first steps can have ended it.
    if (turn.plan.deliberations.contains(id))
      think(turn, turn.node(id), (std::max(0, turn.plan.credit) + left - 1) / left);
    --left;
  }
}

}  // namespace jalad::planexec
