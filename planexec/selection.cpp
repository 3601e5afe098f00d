#include "planexec/selection.h"

#include <cmath>

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "casebase/feasibility.h"
#include "planexec/expansion.h"
#include "planexec/thinking.h"

namespace jalad::planexec {
namespace {

using behaviors::Behavior;

/// With less than this, a behavior's score in a phase is too much of a guess to switch to it.
constexpr double evidence_to_switch = 2;
/// How many of a goal's cases looking ahead tries.
constexpr std::size_t methods_a_goal = 3;

/// The demonstration that a node follows. A behavior that several showed follows its parent's.
std::string demonstration_of(const Turn& turn, const Node& node) {
  // What the root raises belongs with the behavior that it is running.
  if (node.parent == 0)
    return node.children.empty() ? "" : turn.node(node.children[0]).behavior.demonstration;
  auto above = demonstration_of(turn, turn.node(node.parent));
  return node.behavior.demonstration.empty() || node.behavior.shown_in(above)
             ? above
             : node.behavior.demonstration;
}

Behavior bound(const Behavior& stored, const behaviors::Call& goal) {
  auto behavior = without_episodes(stored);
  behaviors::bind(behavior, match(behavior.goal, goal).value());
  return behavior;
}

std::optional<std::string> exclusion(const Turn& turn, const Node& goal, const Behavior& behavior) {
  const auto cooling = goal.cooling.find(behavior.name);
  if (cooling != goal.cooling.end() && turn.now() < cooling->second)
    return "it has just failed here";
  return casebase::infeasibility(behavior, turn.vocabulary(), turn.view);
}

/// The best feasible case. Those that can start come before those that would wait. One that is
/// `running` has the switch margin added to its score.
const casebase::Case* best_case(Turn& turn, const Node& goal, traces::Retrieval& record,
                                const std::string& running = "") {
  const auto& knowledge = turn.knowledge;
  const auto& config = knowledge.config.retrieval;
  const casebase::Query query{goal.subgoal().goal, record.situation,
                              goal.parent == 0 ? "" : demonstration_of(turn, goal)};
  const casebase::Case* best = nullptr;
  std::tuple<bool, bool, double> highest;
  for (auto [index, score, relevance, evidence] : knowledge.predictor->scores(query)) {
    const auto& entry = knowledge.cases.cases[index];
    // Most have nothing to bind or to fit, and copying them would take longer than all the rest.
    std::optional<Behavior> copy;
    if (!entry.behavior.preconditions.empty() ||
        !match(entry.behavior.goal, query.goal).value().empty())
      copy = bound(entry.behavior, query.goal);
    const Behavior& behavior = copy ? *copy : entry.behavior;
    if (config.exploration > 0)
      score +=
          config.exploration * std::sqrt(2 / (2 + evidence)) * turn.plan.random.below(1000) / 1000;
    auto excluded = exclusion(turn, goal, behavior);
    if (behavior.name == running) {
      score += config.switch_margin;
      excluded.reset();
    } else if (!excluded && !running.empty() && config.exploration == 0 &&
               evidence < evidence_to_switch) {
      excluded = "it has too few episodes of this phase to switch to";
    }
    record.candidates.push_back({behavior.name, score, relevance, excluded});
    if (excluded) continue;

    if (copy && !copy->preconditions.empty())
      knowledge.adapter->fit(*copy, query.goal, turn.vocabulary(), turn.view,
                             knowledge.config.adaptation);
    const std::tuple rank{
        behavior.name == goal.preferred,
        behavior.name == running ||
            std::all_of(behavior.preconditions.begin(), behavior.preconditions.end(),
                        [&](const auto& one) { return turn.holds(one); }),
        score};
    if (best != nullptr && rank <= highest) continue;
    best = &entry;
    highest = rank;
  }
  return best;
}

Choice choice_of(const casebase::Case& entry) {
  return {{without_episodes(entry.behavior), entry.version}};
}

void announce(Turn& turn, const Choice& choice) {
  const auto& [behavior, version] = choice.chosen;
  auto text = to_text(behavior);
  if (!turn.plan.announced.insert(text).second) return;
  traces::BehaviorUsed used{
      behavior.name,  version, choice.derived, std::nullopt, behavior.demonstrated_at,
      std::move(text)};
  if (!behavior.demonstration.empty()) used.demonstration = behavior.demonstration;
  turn.events.emplace_back(std::move(used));
}

/// Whether it has begun to look ahead for the goal.
bool look_ahead(Turn& turn, Node& goal, traces::Retrieval& record) {
  const Behavior plan{name_for(lookahead::planned_prefix, goal.subgoal().goal)};
  if (exclusion(turn, goal, plan) || !begin_thinking(turn, goal)) return false;
  record.candidates.push_back({plan.name});
  record.chosen = plan.name;
  return true;
}

std::optional<Choice> from_the_rules(const Turn& turn, const Node& goal,
                                     traces::Retrieval& record) {
  auto behavior = adaptation::derive(goal.subgoal().goal, turn.vocabulary(), turn.view.me().race);
  if (!behavior) return std::nullopt;
  record.candidates.push_back(
      {.behavior = behavior->name, .excluded = exclusion(turn, goal, *behavior)});
  if (record.candidates.back().excluded) return std::nullopt;
  return Choice{{std::move(*behavior)}, true};
}

traces::Retrieval begin_record(const Turn& turn, const Node& goal) {
  return {goal.id, to_text(goal.subgoal().goal), turn.knowledge.features->describe(turn.view)};
}

}  // namespace

std::optional<Choice> retrieve(Turn& turn, Node& goal) {
  auto record = begin_record(turn, goal);
  std::optional<Choice> choice;
  if (const auto* best = best_case(turn, goal, record)) choice = choice_of(*best);
  goal.preferred.clear();
  goal.planned = !choice && look_ahead(turn, goal, record);
  if (!choice && !goal.planned) choice = from_the_rules(turn, goal, record);
  if (choice) record.chosen = choice->chosen.behavior.name;
  turn.events.emplace_back(std::move(record));
  return choice;
}

Adapted adapt(Turn& turn, const Node& goal, const Choice& choice) {
  announce(turn, choice);
  const auto& wanted = goal.subgoal().goal;
  Adapted adapted{bound(choice.chosen.behavior, wanted)};
  adapted.changes = turn.knowledge.adapter->fit(adapted.behavior, wanted, turn.vocabulary(),
                                                turn.view, turn.knowledge.config.adaptation);
  turn.plan.credit -= turn.knowledge.config.planning.retrieval_work;
  return adapted;
}

void insert(Turn& turn, Node& goal, Adapted adapted) {
  if (!goal.children.empty()) turn.remove(goal.children[0]);
  const int id = turn.add_behavior(goal, std::move(adapted.behavior)).id;
  if (!adapted.changes.empty())
    turn.events.emplace_back(traces::Adaptation{id, std::move(adapted.changes)});
}

std::vector<Behavior> cases_for(const Turn& turn, const Node& above, const behaviors::Call& goal) {
  const auto& knowledge = turn.knowledge;
  const auto& cases = knowledge.cases.cases;
  if (std::none_of(cases.begin(), cases.end(),
                   [&](const casebase::Case& entry) { return match(entry.behavior.goal, goal); }))
    return {};
  auto scores = knowledge.predictor->scores(
      {goal, knowledge.features->describe(turn.view), demonstration_of(turn, above)});
  std::stable_sort(scores.begin(), scores.end(),
                   [](const auto& a, const auto& b) { return a.performance > b.performance; });
  auto counts_only = knowledge.config.adaptation;
  counts_only.structural = false;
  std::vector<Behavior> found;
  for (const auto& score : scores) {
    auto behavior = bound(cases[score.index].behavior, goal);
    if (exclusion(turn, above, behavior)) continue;
    knowledge.adapter->fit(behavior, goal, turn.vocabulary(), turn.view, counts_only);
    found.push_back(std::move(behavior));
    if (found.size() == methods_a_goal) break;
  }
  return found;
}

void adopt_plan(Turn& turn, Node& goal, Behavior plan, adaptation::Changes notes) {
  // Plans for one goal share their name, so each is announced.
  turn.events.emplace_back(traces::BehaviorUsed{
      .name = plan.name, .version = 1, .derived = true, .text = to_text(plan)});
  insert(turn, goal, {std::move(plan), std::move(notes)});
}

void reconsider(Turn& turn, Node& root) {
  if (!turn.knowledge.config.retrieval.assessment) return;
  const int phase = turn.knowledge.features->present_phase(turn.view);
  if (phase <= turn.plan.phase) return;
  turn.plan.phase = phase;
  if (root.status != Status::running) return;

  Node& present = turn.node(root.children[0]);
  auto record = begin_record(turn, root);
  const casebase::Case* chosen = best_case(turn, root, record, present.behavior.name);
  // A resumed game can have been given other cases, and then the present one is not among them.
  if (chosen == nullptr) return;
  record.chosen = chosen->behavior.name;
  turn.events.emplace_back(std::move(record));
  if (chosen->behavior.name == present.behavior.name) return;
  finish(turn, present, Status::cancelled, "another behavior suits this phase better");
  insert(turn, root, adapt(turn, root, choice_of(*chosen)));
}

}  // namespace jalad::planexec
