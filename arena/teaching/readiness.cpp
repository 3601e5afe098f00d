#include "arena/teaching/readiness.h"

#include <algorithm>

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "planexec/outline.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using namespace behaviors;
using casebase::Snapshot;

std::vector<std::string> shortcomings(const Snapshot& cases) {
  std::vector<std::string> found;
  for (const auto& outline : planexec::outline_plans(cases)) {
    if (!cases.find(outline.plan)->behavior.enabled) continue;
    std::vector<std::string> lacks;
    if (!outline.trains) lacks.emplace_back("trains no soldiers");
    if (!outline.sound) lacks.emplace_back("never attacks the enemy's base");
    for (const auto& goal : outline.missing) lacks.push_back("has no behavior for " + goal);
    if (lacks.empty()) return {};
    found.push_back(outline.plan + " " + support::join(lacks, ", and "));
  }
  if (found.empty()) found.emplace_back("there is no behavior for win");
  return found;
}

}  // namespace

Readiness check_readiness(const Snapshot& cases) {
  Readiness readiness{.shortcomings = shortcomings(cases)};
  for (const auto& goal : casebase::goals_without_behavior(cases)) {
    (adaptation::derive(goal, cases.vocabulary, game::Race::human) ? readiness.derived
                                                                   : readiness.missing)
        .push_back(goal);
  }
  return readiness;
}

Library offers(const Snapshot& cases, const Snapshot& stock) {
  auto filled = cases;
  Library offered;
  // With a demonstration, only the behavior that it showed for the very goal is taken.
  const std::function<void(const Call&, const std::string&)> offer = [&](const Call& goal,
                                                                         const std::string& shown) {
    for (const auto& entry : stock.cases) {
      const auto& behavior = entry.behavior;
      const bool fits = shown.empty() ? match(behavior.goal, goal).has_value()
                                      : behavior.goal == goal && behavior.shown_in(shown);
      if (!fits || std::any_of(filled.cases.begin(), filled.cases.end(),
                               [&](const auto& own) { return own.behavior.name == behavior.name; }))
        continue;
      offered.behaviors.push_back(behavior);
      filled.cases.push_back({behavior});
      for_each_step(behavior.body, [&](const Step& step) {
        if (const auto* subgoal = std::get_if<Subgoal>(&step.what))
          offer(subgoal->goal, behavior.demonstration);
      });
    }
  };
  for (const auto& goal : check_readiness(cases).missing) offer(goal, "");
  if (!shortcomings(filled).empty()) offer(win_goal(), "");
  return offered;
}

}  // namespace jalad::arena
