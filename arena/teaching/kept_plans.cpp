#include "arena/teaching/kept_plans.h"

#include <fmt/format.h>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "casebase/episode.h"

namespace jalad::arena {

using traces::Status;

void KeptPlans::record(const game::State& state, const traces::Events& events) {
  for (const auto& event : events) {
    if (const auto* retrieval = std::get_if<traces::Retrieval>(&event))
      plans_[retrieval->node] = {retrieval->situation, state.cycle};
    if (const auto* thought = std::get_if<traces::Thought>(&event))
      plans_[thought->node].finished = thought->abstractness == 0;
    if (const auto* used = std::get_if<traces::BehaviorUsed>(&event)) last_text_ = used->text;
    if (const auto* node = std::get_if<traces::TreeNode>(&event);
        node != nullptr && node->kind == traces::NodeKind::behavior) {
      plans_[node->parent].text = last_text_;
      plans_[node->parent].behavior = node->node;
    }
    const auto* change = std::get_if<traces::StatusChanged>(&event);
    const auto plan = change != nullptr ? plans_.find(change->node) : plans_.end();
    if (plan == plans_.end() || plan->second.behavior == 0 || change->status == Status::running ||
        change->status == Status::suspended)
      continue;
    const bool met = change->status == Status::done || change->status == Status::holding;
    if (met && plan->second.finished &&
        only_.value_or(plan->second.behavior) == plan->second.behavior)
      keep(plan->second, state.cycle);
    plans_.erase(plan);
  }
}

void KeptPlans::keep(const Planning& planning, game::Cycle now) {
  auto words = vocabulary_;
  for (auto& behavior :
       behaviors::parse_library(planning.text, "a plan in the trace", words).behaviors) {
    behavior.name = name_for("kept/", behavior.goal);
    behavior.episodes = {{behavior.goal,
                          casebase::outcome(false, now - planning.began, std::nullopt),
                          planning.situation}};
    const auto& goal = words.goal(behavior.goal.name);
    if (!behaviors::Vocabulary(words.rules()).goals().contains(goal.name) &&
        !game::contains(library_.goals, goal))
      library_.goals.push_back(goal);
    library_.behaviors.push_back(std::move(behavior));
  }
}

std::vector<std::string> KeptPlans::store_in(casebase::Store& store) const {
  std::vector<std::string> names;
  store.transaction([&] {
    auto known = store.snapshot(vocabulary_);
    behaviors::Library added{library_.goals};
    for (auto behavior : library_.behaviors) {
      if (std::any_of(known.cases.begin(), known.cases.end(), [&](const casebase::Case& entry) {
            return entry.behavior.goal == behavior.goal && entry.behavior.body == behavior.body;
          }))
        continue;
      const auto stem = behavior.name;
      for (int number = 2; known.find(behavior.name) != nullptr; ++number)
        behavior.name = fmt::format("{}.{}", stem, number);
      names.push_back(behavior.name);
      known.cases.push_back({behavior});
      added.behaviors.push_back(std::move(behavior));
    }
    store.put(added);
  });
  return names;
}

}  // namespace jalad::arena
