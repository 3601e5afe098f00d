#include "arena/teaching/readiness.h"

#include <algorithm>
#include <set>

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "casebase/coverage.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using namespace behaviors;
using casebase::Snapshot;

/// All that a behavior can lead to.
class Reach {
 public:
  Reach(const Behavior& top, const Snapshot& cases) : cases_(cases) { follow(top); }

  [[nodiscard]] std::vector<std::string> lacks() const {
    std::vector<std::string> found;
    if (!trains_) found.emplace_back("trains no soldiers");
    if (!attacks_) found.emplace_back("never attacks the enemy's base");
    for (const auto& goal : missing_) found.push_back("has no behavior for " + goal);
    return found;
  }

 private:
  void follow(const Behavior& behavior) {
    for_each_step(behavior.body, [&](const Step& step) {
      if (const auto* action = std::get_if<Action>(&step.what)) note(*action);
      if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) follow(subgoal->goal);
    });
  }

  void follow(const Call& goal) {
    if (!seen_.insert(to_text(goal)).second) return;
    bool served = false;
    for (const auto& entry : cases_.cases) {
      const auto bindings = match(entry.behavior.goal, goal);
      if (!entry.behavior.enabled || !bindings) continue;
      Behavior bound{.body = entry.behavior.body};
      behaviors::bind(bound, *bindings);
      follow(bound);
      served = true;
    }
    if (served) return;
    if (const auto derived = adaptation::derive(goal, cases_.vocabulary, game::Race::human))
      return follow(*derived);
    missing_.push_back(to_text(goal));
  }

  void note(const Action& action) {
    const auto& rules = cases_.vocabulary.rules();
    const auto& subject = word(action.subject);
    const auto product = rules.resolve(subject, game::Race::human);
    trains_ |= action.verb == Verb::train && product && rules[*product].is_soldier();
    attacks_ |= action.verb == Verb::attack && (subject == "all" || subject == "building");
  }

  const Snapshot& cases_;
  std::set<std::string> seen_;
  std::vector<std::string> missing_;
  bool trains_ = false;
  bool attacks_ = false;
};

std::vector<std::string> shortcomings(const Snapshot& cases) {
  std::vector<std::string> found;
  for (const auto& [behavior, version] : cases.cases) {
    if (!behavior.enabled || behavior.goal != win_goal()) continue;
    const auto lacks = Reach(behavior, cases).lacks();
    if (lacks.empty()) return {};
    found.push_back(behavior.name + " " + support::join(lacks, ", and "));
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
