#include "planexec/selection.h"

#include "behaviors/print.h"
#include "planexec/derived.h"

namespace jalad::planexec {
namespace {

using behaviors::Behavior;

std::string parent_demonstration(const Turn& turn, const Node& goal) {
  for (int id = goal.parent; id != 0; id = turn.node(id).parent) {
    const Node& above = turn.node(id);
    if (!above.behavior.demonstration.empty()) return above.behavior.demonstration;
    // What the root raises belongs with the behavior that it is running.
    if (above.parent == 0 && !above.children.empty())
      return turn.node(above.children[0]).behavior.demonstration;
  }
  return "";
}

Behavior bound(Behavior behavior, const behaviors::Call& goal) {
  behavior.episodes.clear();
  behaviors::bind(behavior, match(behavior.goal, goal).value());
  return behavior;
}

std::optional<std::string> exclusion(const Turn& turn, const Node& goal, const Behavior& behavior) {
  const auto cooling = goal.cooling.find(behavior.name);
  if (cooling != goal.cooling.end() && turn.now() < cooling->second)
    return "it has just failed here";
  return casebase::infeasibility(behavior, turn.vocabulary(), turn.view);
}

/// The best feasible case. Those that can start come before those that would wait.
const casebase::Case* retrieve(Turn& turn, const Node& goal, traces::Retrieval& record) {
  const auto& knowledge = turn.knowledge;
  const auto& config = knowledge.config.retrieval;
  const casebase::Query query{goal.subgoal().goal, record.situation,
                              parent_demonstration(turn, goal)};
  const casebase::Case* best = nullptr;
  std::pair<bool, double> highest;
  for (const auto& entry : knowledge.cases.cases) {
    if (!match(entry.behavior.goal, query.goal)) continue;
    auto behavior = bound(entry.behavior, query.goal);
    auto [score, relevance] =
        knowledge.retriever->score(entry.behavior, query, *knowledge.features, config);
    if (config.exploration > 0) score += config.exploration * turn.plan.random.below(1000) / 1000;
    const auto& candidate = record.candidates.emplace_back(
        traces::Candidate{behavior.name, score, relevance, exclusion(turn, goal, behavior)});
    if (candidate.excluded) continue;
    if (!behavior.preconditions.empty())
      knowledge.adapter->fit(behavior, query.goal, turn.vocabulary(), turn.view,
                             knowledge.config.adaptation);
    const std::pair rank{std::all_of(behavior.preconditions.begin(), behavior.preconditions.end(),
                                     [&](const auto& one) { return turn.holds(one); }),
                         score};
    if (best != nullptr && rank <= highest) continue;
    best = &entry;
    highest = rank;
  }
  return best;
}

void announce(Turn& turn, const casebase::Case& chosen, bool derived) {
  auto behavior = chosen.behavior;
  behavior.episodes.clear();
  auto text = to_text(behavior);
  if (!turn.plan.announced.insert(text).second) return;
  traces::BehaviorUsed used{behavior.name, chosen.version,           derived,
                            std::nullopt,  behavior.demonstrated_at, std::move(text)};
  if (!behavior.demonstration.empty()) used.demonstration = behavior.demonstration;
  turn.events.emplace_back(std::move(used));
}

}  // namespace

bool expand(Turn& turn, Node& goal) {
  const auto& wanted = goal.subgoal().goal;
  traces::Retrieval record{goal.id, turn.knowledge.features->describe(turn.view)};
  const casebase::Case* chosen = retrieve(turn, goal, record);

  std::optional<casebase::Case> derived;
  if (auto behavior = chosen == nullptr ? derive(wanted, turn.vocabulary(), turn.view.me().race)
                                        : std::nullopt) {
    derived = {std::move(*behavior)};
    record.candidates.push_back(
        {.behavior = derived->behavior.name, .excluded = exclusion(turn, goal, derived->behavior)});
    if (!record.candidates.back().excluded) chosen = &*derived;
  }
  if (chosen != nullptr) record.chosen = chosen->behavior.name;
  turn.events.emplace_back(std::move(record));
  if (chosen == nullptr) return false;

  announce(turn, *chosen, derived.has_value());
  auto behavior = bound(chosen->behavior, wanted);
  auto changes = turn.knowledge.adapter->fit(behavior, wanted, turn.vocabulary(), turn.view,
                                             turn.knowledge.config.adaptation);
  if (!goal.children.empty()) turn.remove(goal.children[0]);
  const int id = turn.add_behavior(goal, std::move(behavior)).id;
  if (!changes.empty()) turn.events.emplace_back(traces::Adaptation{id, std::move(changes)});
  return true;
}

}  // namespace jalad::planexec
