#include "planexec/outline.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "adaptation/derived.h"
#include "behaviors/print.h"
#include "support/text.h"

namespace jalad::planexec {
namespace {

/// A difference of this size counts as half.
constexpr double half_difference = 1.5;

using CasesByGoal = std::map<std::string, std::vector<const behaviors::Behavior*>>;

const game::Type& type_of(const std::string& role, const game::Rules& rules) {
  return rules[rules.require(role, game::Race::human)];
}

class Outliner {
 public:
  Outliner(const behaviors::Behavior& plan, const CasesByGoal& cases,
           const behaviors::Vocabulary& vocabulary)
      : cases_(cases), vocabulary_(vocabulary), shown_in_(plan.demonstration), found_{plan.name} {
    follow(plan.body);
  }

  [[nodiscard]] const Outline& outline() const { return found_; }

 private:
  void follow(const std::vector<behaviors::Step>& steps) {
    for_each_step(steps, [&](const behaviors::Step& step) {
      const bool trained = found_.trains;
      if (const auto* action = std::get_if<behaviors::Action>(&step.what)) note(*action);
      if (const auto* subgoal = std::get_if<behaviors::Subgoal>(&step.what)) follow(subgoal->goal);
      if (const auto* block = std::get_if<behaviors::Block>(&step.what);
          block != nullptr && block->flow == behaviors::Flow::group)
        members_ = block->members;
      if (trained == found_.trains || !step.cue) return;
      for (const auto& need : thresholds(*step.cue)) {
        if (need.sensor == behaviors::count_of("worker")) found_.workers_first = need.amount;
      }
    });
  }

  [[nodiscard]] std::vector<const behaviors::Behavior*> behaviors_for(
      const behaviors::Call& goal) const {
    const auto named = cases_.find(goal.name);
    if (named == cases_.end()) return {};
    for (const auto* behavior : named->second) {
      if (behavior->shown_in(shown_in_) && behavior->goal == goal) return {behavior};
    }
    auto matching = named->second;
    std::erase_if(matching, [&](const auto* behavior) { return !match(behavior->goal, goal); });
    return matching;
  }

  void follow(const behaviors::Call& goal) {
    if (!seen_.insert(to_text(goal)).second) return;
    const auto serving = behaviors_for(goal);
    for (const auto* behavior : serving) {
      behaviors::Behavior bound{.body = behavior->body};
      behaviors::bind(bound, match(behavior->goal, goal).value());
      follow(bound.body);
    }
    if (!serving.empty()) return;
    if (const auto derived =
            adaptation::derive(without_formulas(goal), vocabulary_, game::Race::human))
      return follow(derived->body);
    found_.missing.push_back(to_text(goal));
  }

  void note(const behaviors::Action& action) {
    const auto number = [](const behaviors::Term& term) {
      const auto* count = std::get_if<int>(&term);
      return count != nullptr ? std::clamp(*count, 0, game::most_food) : 1;
    };
    const auto& rules = vocabulary_.rules();
    const auto& subject = behaviors::word(action.subject);
    if (action.verb == behaviors::Verb::attack && (subject == "all" || subject == "building")) {
      const auto& group = action.group.empty() ? members_ : action.group;
      for (const auto& share : group) {
        found_.wave += found_.sound ? 0 : number(share.count);
        found_.trains |= share.units == "worker";
      }
      found_.sound = true;
    }
    const auto product = rules.resolve(subject, game::Race::human);
    if (!produces(action.verb) || !product) return;
    auto& most = found_.makes[rules.role_of(*product)];
    most = std::max(most, number(action.up_to.value_or(1)));
    found_.trains |= rules[*product].is_soldier();
    found_.flies |= rules[*product].is_soldier() && rules[*product].domain == game::Domain::air;
    found_.sails |= rules[*product].is_ship() && !rules[*product].is_tanker();
  }

  const CasesByGoal& cases_;
  const behaviors::Vocabulary& vocabulary_;
  std::string shown_in_;
  std::set<std::string> seen_;
  std::vector<behaviors::Share> members_;  // Of the latest group.
  Outline found_;
};

using Roles = std::map<std::string, int>;

int number_of(const Roles& roles, const std::string& role) {
  const auto found = roles.find(role);
  return found != roles.end() ? found->second : 0;
}

int total(const Roles& roles, const game::Rules& rules, auto&& test) {
  int sum = 0;
  for (const auto& [role, count] : roles) sum += test(type_of(role, rules)) ? count : 0;
  return sum;
}

/// The part of one army that would have to change kind to have the other's proportions.
double unlike_armies(const Roles& a, const Roles& b, const game::Rules& rules) {
  const double size_a = total(a, rules, std::mem_fn(&game::Type::is_soldier));
  const double size_b = total(b, rules, std::mem_fn(&game::Type::is_soldier));
  if (size_a == 0 || size_b == 0) return 0;
  double shared = 0;
  for (const auto& [role, count] : a) {
    if (type_of(role, rules).is_soldier())
      shared += std::min(count / size_a, number_of(b, role) / size_b);
  }
  return 1 - shared;
}

}  // namespace

std::string Outline::verdict() const {
  std::vector<std::string> parts{sound ? "it attacks the enemy's base"
                                       : "no step of it attacks the enemy's base"};
  if (!trains) parts.emplace_back("it trains no soldiers");
  if (!missing.empty()) parts.push_back("there is no behavior for " + support::join(missing, ", "));
  return support::join(parts, sound ? ", but " : ", and ");
}

std::vector<Outline> outline_plans(const casebase::Snapshot& cases) {
  CasesByGoal by_goal;
  for (const auto& entry : cases.cases) {
    if (entry.behavior.enabled) by_goal[entry.behavior.goal.name].push_back(&entry.behavior);
  }
  std::vector<Outline> outlines;
  for (const auto& entry : cases.cases) {
    if (entry.behavior.goal == behaviors::win_goal())
      outlines.push_back(Outliner(entry.behavior, by_goal, cases.vocabulary).outline());
  }
  return outlines;
}

double difference(const Outline& a, const Outline& b, const game::Rules& rules) {
  const auto apart = [](int x, int y) { return std::abs(x - y) / (std::max(x, y) + 2.0); };
  const auto totals_apart = [&](auto&& test) {
    return apart(total(a.makes, rules, test), total(b.makes, rules, test));
  };
  const double sum =
      2 * unlike_armies(a.makes, b.makes, rules) + apart(a.wave, b.wave) +
      apart(a.workers_first, b.workers_first) + totals_apart(std::mem_fn(&game::Type::is_worker)) +
      totals_apart([](const game::Type& type) { return type.kind == game::Kind::upgrade; }) / 2 +
      totals_apart([](const game::Type& type) { return type.is_building() && type.weapon; }) / 2 +
      totals_apart([](const game::Type& type) { return type.is_building() && !type.weapon; }) / 2;
  return sum / (sum + half_difference);
}

double misfit(const Outline& outline, const Roles& owned, const game::Rules& rules) {
  double unexplained = 0;
  for (const auto& [role, count] : owned) {
    // Farms are built as they are needed, and the first hall is often given.
    if (type_of(role, rules).supply > 0 && type_of(role, rules).made_with == game::OrderKind::build)
      continue;
    unexplained += std::max(0, count - number_of(outline.makes, role)) / (count + 0.0);
  }
  return unexplained + unlike_armies(outline.makes, owned, rules);
}

}  // namespace jalad::planexec
