#include "arena/training/strain.h"

#include <set>

#include "behaviors/print.h"
#include "casebase/retrieval.h"

namespace jalad::training {
namespace {

using behaviors::Behavior;
using behaviors::Call;
using behaviors::Step;

/// The goals that the planner raises by itself, whether or not a step asks for them.
bool raised_unasked(const Call& goal, const behaviors::Vocabulary& vocabulary) {
  return vocabulary.goal(goal.name).when || goal.name == behaviors::food_goal(0).name ||
         goal == behaviors::open_path_goal();
}

double nearness(const Behavior& behavior, const Call& goal) {
  return match(behavior.goal, goal) ? casebase::goal_similarity(behavior.goal, goal) : -1;
}

std::vector<Call> subgoals_in(const std::vector<Step>& steps) {
  std::vector<Call> goals;
  for_each_step(steps, [&](const Step& step) {
    if (const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what))
      goals.push_back(subgoal->goal);
  });
  return goals;
}

void drop_unused_names(std::vector<Step>& steps) {
  std::set<std::string> used;
  for_each_step(steps, [&](const Step& step) {
    used.insert(step.after.begin(), step.after.end());
    if (const auto* action = std::get_if<behaviors::Action>(&step.what)) used.insert(action->actor);
  });
  for_each_step(steps, [&](Step& step) {
    const auto* block = std::get_if<behaviors::Block>(&step.what);
    if (!used.contains(step.name) && (block == nullptr || block->flow != behaviors::Flow::group))
      step.name.clear();
  });
}

}  // namespace

Strain Strain::of(const casebase::Snapshot& cases, const std::string& plan,
                  const std::string& name) {
  const auto& root = cases.find(plan)->behavior;
  Strain strain{{{.name = name + "/win", .goal = root.goal, .demonstration = name}}};
  strain.adopt(root, cases);
  for (const auto& [other, version] : cases.cases) {
    if (other.enabled && other.shown_in(root.demonstration) &&
        raised_unasked(other.goal, cases.vocabulary))
      strain.adopt(other, cases);
  }
  return strain;
}

Behavior* Strain::find(const std::string& behavior) {
  const auto found = std::ranges::find(behaviors, behavior, &Behavior::name);
  return found != behaviors.end() ? &*found : nullptr;
}

void Strain::adopt(const Behavior& behavior, const casebase::Snapshot& cases) {
  auto copy = without_episodes(behavior);
  copy.demonstration = name();
  copy.demonstrated_at = {};
  copy.also_shown.clear();
  auto goal = copy.goal;
  std::erase_if(goal.arguments, [](const auto& term) {
    return std::holds_alternative<behaviors::Parameter>(term);
  });
  copy.name = name_for(name() + "/", goal);
  origins[copy.name] = behavior.name;
  auto* place = find(copy.name);
  (place != nullptr ? *place : behaviors.emplace_back()) = std::move(copy);
  for (const auto& step : behavior.body) provide_for(step, behavior.demonstration, cases);
  name_steps();
}

void Strain::provide_for(const Step& step, const std::string& demonstration,
                         const casebase::Snapshot& cases) {
  for (const auto& goal : subgoals_in({step})) {
    // A case of the same demonstration goes first, as it would in a game.
    const auto rank = [&](const Behavior& one) {
      return std::pair(one.shown_in(demonstration), nearness(one, goal));
    };
    const Behavior* best = nullptr;
    for (const auto& [other, version] : cases.cases) {
      if (other.enabled && nearness(other, goal) >= 0 &&
          (best == nullptr || rank(other) > rank(*best)))
        best = &other;
    }
    if (best != nullptr && std::ranges::none_of(behaviors, [&](const Behavior& own) {
          return nearness(own, goal) >= nearness(*best, goal);
        }))
      adopt(*best, cases);
  }
}

void Strain::name_steps() {
  for (auto& behavior : behaviors) {
    std::set<std::string> taken;
    for_each_step(behavior.body, [&](const Step& step) { taken.insert(step.name); });
    int number = 0;
    for_each_step(behavior.body, [&](Step& step) {
      const auto* block = std::get_if<behaviors::Block>(&step.what);
      // The text has no place for the name of an `else`.
      if (block != nullptr && block->flow == behaviors::Flow::otherwise) return;
      while (step.name.empty()) {
        if (auto name = fmt::format("step{}", ++number); !taken.contains(name))
          step.name = std::move(name);
      }
    });
  }
}

std::vector<Behavior> Strain::tidied(const behaviors::Vocabulary& vocabulary) const {
  std::vector<std::size_t> needed{0};
  const auto need = [&](std::size_t index) {
    if (!game::contains(needed, index)) needed.push_back(index);
  };
  for (std::size_t i = 0; i < behaviors.size(); ++i) {
    if (raised_unasked(behaviors[i].goal, vocabulary)) need(i);
  }
  std::size_t next = 0;
  while (next < needed.size()) {  // The list grows on the way.
    for (const auto& goal : subgoals_in(behaviors[needed[next++]].body)) {
      const auto best = std::ranges::max_element(
          behaviors, {}, [&](const Behavior& one) { return nearness(one, goal); });
      if (nearness(*best, goal) >= 0) need(best - behaviors.begin());
    }
  }
  std::ranges::sort(needed);
  std::vector<Behavior> kept;
  for (const auto index : needed) drop_unused_names(kept.emplace_back(behaviors[index]).body);
  return kept;
}

casebase::Snapshot Strain::alone(const casebase::Snapshot& cases) const {
  casebase::Snapshot snapshot{cases.vocabulary, cases.goals};
  snapshot.add({{}, tidied(cases.vocabulary)});
  return snapshot;
}

std::string Strain::text(const behaviors::Vocabulary& vocabulary) const {
  return to_text(behaviors::Library{{}, tidied(vocabulary)});
}

}  // namespace jalad::training
