#include "learning/likeness.h"

#include <algorithm>
#include <cmath>

namespace jalad::learning {
namespace {

/// 1 for equal amounts, and toward 0 as one outgrows the other. Differences that are small beside
/// `slack` hardly count.
double closeness(double a, double b, double slack) {
  return (std::min(a, b) + slack) / (std::max(a, b) + slack);
}

/// The share of two sets of amounts that both have. Square roots keep the many, such as workers,
/// from drowning out the few.
double overlap(Amounts a, Amounts b, double slack) {
  for (const auto& entry : b) a.try_emplace(entry.first);
  double both = slack;
  double either = slack;
  for (const auto& [name, amount] : a) {
    both += std::sqrt(std::min(amount, b[name]));
    either += std::sqrt(std::max(amount, b[name]));
  }
  return either > 0 ? both / either : 1;
}

/// Over the milestones that both games reached. What only one did is a difference in what was made.
double agreement(const Amounts& a, const Amounts& b, double slack) {
  double sum = 0;
  int count = 0;
  for (const auto& [name, amount] : a) {
    if (!b.contains(name)) continue;
    sum += std::pow(closeness(amount, b.at(name), slack), 2);
    ++count;
  }
  return count > 0 ? sum / count : a.size() == b.size() ? 1 : 0;
}

/// The share of the pairs of milestones that came in the same order. One that a game never reached
/// came last in it.
double same_order(Amounts a, Amounts b) {
  constexpr double never = 1e9;
  for (const auto& entry : a) b.try_emplace(entry.first, never);
  for (const auto& entry : b) a.try_emplace(entry.first, never);
  double pairs = 0;
  double swapped = 0;
  for (const auto& [one, first] : a) {
    for (const auto& [other, second] : a) {
      pairs += first < second ? 1 : 0;
      swapped += first < second && b[one] > b[other] ? 1 : 0;
    }
  }
  for (const auto& [one, first] : b) {
    for (const auto& [other, second] : b) pairs += first < second ? 1 : 0;
  }
  // Two unrelated orders still agree on most pairs, since the rules put a barracks before soldiers.
  return pairs > 0 ? std::pow(1 - 2 * swapped / pairs, 4) : 1;
}

/// From 0 to 1: whether a few went in before the main attack, and came back.
double raiding(const Profile& game) {
  return game.first.start == game.main.start
             ? 0
             : (1 + 2 * game.first.returned) / (game.first.size > 1 ? 3 : 6);
}

Amounts shares_of(Incursion incursion) {
  for (auto& entry : incursion.roles) entry.second /= incursion.size;
  return incursion.roles;
}

}  // namespace

Likeness::Likeness(const Profile& a, const Profile& b)
    : made((overlap(a.made, b.made, 0) + overlap(a.made_at_attack, b.made_at_attack, 0)) / 2),
      // Times depend on the map more than numbers do.
      when((agreement(a.times, b.times, 60) + 2 * agreement(a.sizes, b.sizes, 4) +
            same_order(a.times, b.times)) /
           4),
      where(overlap(a.places, b.places, 2)) {
  // Any attack spreads this far, and takes this long over its last steps.
  constexpr int usual_spread = 25;
  constexpr double usual_wait = 20;
  const std::array parts{
      closeness(a.main.size, b.main.size, 1),
      closeness(a.army, b.army, 2),
      closeness(a.reserve, b.reserve, 2),
      overlap(shares_of(a.main), shares_of(b.main), 0),
      1 - std::abs(raiding(a) - raiding(b)),
      closeness(std::max(usual_spread, a.main.spread), std::max(usual_spread, b.main.spread), 10),
      closeness(a.main.spread + a.main.bearing, b.main.spread + b.main.bearing, 60),
      closeness(std::max(usual_wait, a.main.lingered), std::max(usual_wait, b.main.lingered), 20)};
  for (const double part : parts) fought += part;
  fought /= parts.size();
}

support::Json Likeness::json() const {
  using support::Json;
  return Json::object(
      {{"likeness", whole()},
       {"parts",
        Json::object({{"made", made}, {"when", when}, {"where", where}, {"fought", fought}})}});
}

}  // namespace jalad::learning
