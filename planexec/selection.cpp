#include "planexec/selection.h"

#include <cmath>

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "casebase/feasibility.h"
#include "planexec/expansion.h"
#include "planexec/fitting.h"
#include "planexec/orders/production.h"
#include "planexec/plan_choice.h"
#include "planexec/progress.h"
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

/// Why nothing can come of a behavior that only makes things, if none of them can be paid for or
/// fed.
std::optional<std::string> unpayable(const Turn& turn, const Behavior& behavior) {
  std::optional<std::string> reason;
  bool other = false;
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    if (other || std::holds_alternative<behaviors::Block>(step.what)) return;
    const auto* action = std::get_if<behaviors::Action>(&step.what);
    const auto product = action != nullptr && produces(action->verb)
                             ? turn.view.resolve(behaviors::word(action->subject))
                             : std::nullopt;
    const auto cause = product ? out_of_reach(turn, *product) : std::nullopt;
    other = !cause;
    if (cause) reason = cause->reason;
  });
  return other ? std::nullopt : reason;
}

std::optional<std::string> exclusion(const Turn& turn, const Node& goal, const Behavior& behavior) {
  const auto cooling = goal.cooling.find(behavior.name);
  if (cooling != goal.cooling.end() && turn.now() < cooling->second)
    return "it has just failed here";
  if (auto reason = unpayable(turn, behavior)) return reason;
  return casebase::infeasibility(behavior, turn.vocabulary(), turn.view);
}

/// What exploration adds to a score.
double chance(Turn& turn, double evidence) {
  const double most = turn.knowledge.config.retrieval.exploration;
  return most > 0 ? most * std::sqrt(2 / (2 + evidence)) * turn.plan.random.below(1000) / 1000 : 0;
}

/// Why some of a goal's cases, by index, are passed over in favor of others.
std::map<std::size_t, std::string> objections_to(const Turn& turn, const Node& goal,
                                                 const std::vector<casebase::Score>& scores,
                                                 const std::string& demonstration) {
  if (goal.parent != 0) return misfits(turn, scores, demonstration);
  std::map<std::size_t, std::string> found;
  const auto& pinned = turn.plan.steering.pinned;
  const auto filter = pinned.empty()
                          ? std::optional<PlanFilter>(std::in_place, turn.knowledge, turn.view)
                          : std::nullopt;
  for (const auto& score : scores) {
    const auto& name = turn.knowledge.cases.cases[score.index].behavior.name;
    if (!filter && name != pinned) found[score.index] = "another plan is being tried";
    if (const auto objection = filter ? filter->objection(name) : std::nullopt)
      found[score.index] = *objection;
  }
  return found;
}

/// The plan that a rehearsal favors. An agent that explores leaves some of that to chance.
std::string favorite(Turn& turn, const traces::Rehearsal& rehearsal) {
  const auto& knowledge = turn.knowledge;
  if (knowledge.config.retrieval.exploration == 0) return rehearsal.plans.at(0).behavior;
  std::map<std::string, double> evidence;
  for (const auto& score : knowledge.predictor->scores(
           {behaviors::win_goal(), knowledge.features->describe(turn.view)}))
    evidence[knowledge.cases.cases[score.index].behavior.name] = score.evidence;
  std::pair<double, std::string> best{-1, rehearsal.plans.at(0).behavior};
  for (const auto& plan : rehearsal.plans)
    best = std::max(best, {plan.value + chance(turn, evidence[plan.behavior]), plan.behavior});
  return best.second;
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
  std::tuple<bool, bool, double, double> highest;
  const auto scores = knowledge.predictor->scores(query);
  const auto objections = objections_to(turn, goal, scores, query.parent_demonstration);
  for (auto [index, score, relevance, evidence] : scores) {
    const auto& entry = knowledge.cases.cases[index];
    // Most have nothing to bind or to fit, and copying them would take longer than all the rest.
    std::optional<Behavior> copy;
    if (!entry.behavior.preconditions.empty() ||
        !match(entry.behavior.goal, query.goal).value().empty())
      copy = bound(entry.behavior, query.goal);
    const Behavior& behavior = copy ? *copy : entry.behavior;
    score += chance(turn, evidence);
    auto excluded = exclusion(turn, goal, behavior);
    if (const auto objection = objections.find(index); !excluded && objection != objections.end())
      excluded = objection->second;
    if (behavior.name == running) {
      score += config.switch_margin;
      excluded.reset();
    } else if (!excluded && !running.empty() && config.exploration == 0 && goal.preferred.empty() &&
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
        score,
        // Cases without episodes score alike, whatever numbers they were written for.
        casebase::goal_similarity(entry.behavior.goal, query.goal)};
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
  if (goal.parent == 0) record.rehearsal = std::exchange(turn.plan.steering.rehearsal, {});
  std::optional<Choice> choice;
  // What the game has denied one case, it would deny a hundred others that make the same thing.
  const bool futile =
      !goal.children.empty() && denied(turn, turn.node(goal.children[0])) &&
      adaptation::derive(goal.subgoal().goal, turn.vocabulary(), turn.view.me().race);
  if (const auto* best = futile ? nullptr : best_case(turn, goal, record))
    choice = choice_of(*best);
  goal.preferred.clear();
  goal.planned = !choice && !futile && look_ahead(turn, goal, record);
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
  auto& steering = turn.plan.steering;
  const bool running = root.status == Status::running;
  if (steering.rehearsal) {
    root.preferred = favorite(turn, *steering.rehearsal);
    root.cooling.erase(root.preferred);
    root.resume_at = running ? root.resume_at : turn.now();
  } else if (!steering.pinned.empty()) {
    root.cooling.clear();
    if (!running || turn.node(root.children[0]).behavior.name == steering.pinned) return;
    root.preferred = steering.pinned;
  } else {
    if (steering.rehearses || !turn.knowledge.config.retrieval.assessment) return;
    const int phase = turn.knowledge.features->present_phase(turn.view);
    if (phase <= turn.plan.phase) return;
    turn.plan.phase = phase;
  }
  if (!running) return;

  Node& present = turn.node(root.children[0]);
  auto record = begin_record(turn, root);
  record.rehearsal = std::exchange(steering.rehearsal, {});
  const casebase::Case* chosen = best_case(turn, root, record, present.behavior.name);
  const bool by_phase = std::exchange(root.preferred, {}).empty();
  // A resumed game can have been given other cases, and then the present one is not among them.
  if (chosen == nullptr) return;
  record.chosen = chosen->behavior.name;
  turn.events.emplace_back(std::move(record));
  if (chosen->behavior.name == present.behavior.name) return;
  finish(turn, present, Status::cancelled,
         by_phase ? "another behavior suits this phase better"
                  : "another behavior did better in rehearsal");
  insert(turn, root, adapt(turn, root, choice_of(*chosen)));
}

}  // namespace jalad::planexec
