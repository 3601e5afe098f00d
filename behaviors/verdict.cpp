#include "behaviors/verdict.h"

#include <algorithm>
#include <limits>

#include "game/basics.h"

namespace jalad::behaviors {
namespace {

struct Range {
  long least = std::numeric_limits<int>::min();
  long most = std::numeric_limits<int>::max();
};

/// A sensor that another program adds can have any value.
Range range_of(const Call& sensor) {
  constexpr std::array never_negative{
      "count",     "idle",    "damaged",   "endangered", "enemies", "approaching",
      "intruding", "stock",   "gatherers", "odds",       "gap",     "mine_gold",
      "cycle",     "members", "losses",    "kills",      "elapsed"};
  if (sensor.name == "reachable") return {0, 1};
  if (sensor.name == "health") return {0, 100};
  return game::contains(never_negative, sensor.name) ? Range{0} : Range();
}

/// A comparison of a sensor or formula with a number, turned so that the number is on the right.
struct Limit {
  Term measured;
  Relation relation = Relation::equal;
  int number = 0;

  [[nodiscard]] Range possible() const {
    if (const auto constant = constant_of(measured)) return {*constant, *constant};
    const auto* sensor = formula_in(measured);
    return sensor != nullptr ? range_of(*sensor) : Range();
  }

  /// What is left of a range where it holds.
  [[nodiscard]] Range within(Range range) const {
    using enum Relation;
    if (relation == unequal)
      return range.least == number && range.most == number ? Range{1, 0} : range;
    if (relation <= equal) range.most = std::min(range.most, number - (relation == less ? 1L : 0L));
    if (relation >= equal)
      range.least = std::max(range.least, number + (relation == greater ? 1L : 0L));
    return range;
  }
};

std::optional<Limit> limit_in(const Comparison& comparison) {
  using enum Relation;
  const auto left = as_term(comparison.left);
  const auto right = as_term(comparison.right);
  if (const auto number = constant_of(right)) return Limit{left, comparison.relation, *number};
  const std::array turned{greater, at_least, equal, unequal, at_most, less};
  if (const auto number = constant_of(left))
    return Limit{right, turned.at(static_cast<std::size_t>(comparison.relation)), *number};
  return std::nullopt;
}

}  // namespace

std::optional<int> constant_of(const Term& term) {
  if (const auto* number = std::get_if<int>(&term)) return *number;
  const auto* formula = formula_in(term);
  if (formula == nullptr || !is_operator(*formula)) return std::nullopt;
  const auto left = constant_of(formula->arguments[0]);
  const auto right = constant_of(formula->arguments[1]);
  return left && right ? std::optional(calculate(formula->name, *left, *right)) : std::nullopt;
}

bool divides_by_zero(const Term& term) {
  const auto* formula = formula_in(term);
  return formula != nullptr && is_operator(*formula) &&
         ((formula->name == "/" && constant_of(formula->arguments[1]) == 0) ||
          std::any_of(formula->arguments.begin(), formula->arguments.end(), divides_by_zero));
}

std::optional<bool> verdict_on(const Comparison& comparison) {
  const auto limit = limit_in(comparison);
  if (!limit) return std::nullopt;
  const auto all = limit->possible();
  const auto left = limit->within(all);
  if (left.least > left.most) return false;
  const bool always = limit->relation == Relation::unequal
                          ? limit->number < all.least || limit->number > all.most
                          : left.least == all.least && left.most == all.most;
  return always ? std::optional(true) : std::nullopt;
}

bool contradict(const std::vector<Comparison>& all) {
  std::vector<std::pair<Term, Range>> left;
  for (const auto& comparison : all) {
    const auto limit = limit_in(comparison);
    if (!limit) continue;
    auto known = std::find_if(left.begin(), left.end(),
                              [&](const auto& one) { return one.first == limit->measured; });
    if (known == left.end()) known = left.emplace(known, limit->measured, limit->possible());
    known->second = limit->within(known->second);
    if (known->second.least > known->second.most) return true;
  }
  return false;
}

}  // namespace jalad::behaviors
