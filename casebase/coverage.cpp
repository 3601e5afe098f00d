#include "casebase/coverage.h"

namespace jalad::casebase {

std::vector<behaviors::Call> goals_without_behavior(const Snapshot& snapshot) {
  std::vector<behaviors::Call> goals{behaviors::win_goal()};
  for (const auto& entry : snapshot.cases) {
    if (!entry.behavior.enabled) continue;
    for_each_step(entry.behavior.body, [&](const behaviors::Step& step) {
      const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what);
      if (subgoal == nullptr) return;
      const auto goal = without_formulas(subgoal->goal);
      if (!game::contains(goals, goal)) goals.push_back(goal);
    });
  }
  std::erase_if(goals, [&](const behaviors::Call& goal) {
    return std::any_of(snapshot.cases.begin(), snapshot.cases.end(), [&](const Case& entry) {
      return entry.behavior.enabled && match(entry.behavior.goal, goal);
    });
  });
  return goals;
}

std::set<std::string> goals_used_by(const behaviors::Behavior& behavior) {
  std::set<std::string> names{behavior.goal.name};
  for (const auto& importance : behavior.importance) names.insert(importance.goal);
  for_each_step(behavior.body, [&](const behaviors::Step& step) {
    if (const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what))
      names.insert(subgoal->goal.name);
  });
  return names;
}

}  // namespace jalad::casebase
