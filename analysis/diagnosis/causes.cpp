#include "analysis/diagnosis/causes.h"

#include <algorithm>
#include <numeric>

namespace jalad::diagnosis {
namespace {

/// A consequence can begin this long after its cause was last seen.
constexpr game::Cycle aftereffect = std::chrono::seconds(120);
/// Or this long before it was first seen, as holdups are looked for only now and then.
constexpr game::Cycle forerun = holdup_period;
/// The cause of a holdup can begin in the first of this many parts of it.
constexpr int onset_parts = 4;
constexpr double kept_by_consequence = 0.5;

bool explains(const Catalog& catalog, const Finding& cause, const Finding& effect) {
  const auto pattern = std::find_if(catalog.patterns.begin(), catalog.patterns.end(),
                                    [&](const Pattern& one) { return one.name == cause.pattern; });
  // A long holdup can begin with another reason than the one that it lasts for.
  const auto lead =
      effect.account.empty() ? forerun : std::max(forerun, (effect.to - effect.from) / onset_parts);
  return game::contains(pattern->explains, effect.pattern) && cause.from - lead <= effect.from &&
         effect.from - aftereffect <= cause.to;
}

}  // namespace

std::vector<double> put_causes_first(std::vector<Finding>& findings, const Catalog& catalog) {
  const auto size = findings.size();
  // A pattern explains only those above it in the catalog, so there are no circles, and each cause
  // comes after its consequences here.
  std::vector<std::optional<std::size_t>> causes(size);
  std::vector<double> counts(size);
  for (auto i = size; i-- > 0;) {
    counts[i] = findings[i].weight;
    auto& cause = causes[i];
    for (auto j = i + 1; j < size; ++j) {
      if (findings[j].weight > 0 && explains(catalog, findings[j], findings[i]) &&
          (!cause || findings[j].weight > findings[*cause].weight))
        cause = j;
    }
    if (cause && !findings[i].account.empty()) counts[i] = std::min(counts[i], counts[*cause]);
  }
  for (std::size_t i = 0; i < size; ++i) {
    if (const auto cause = causes[i])
      findings[*cause].weight = std::max(findings[*cause].weight, findings[i].weight);
  }
  for (auto i = size; i-- > 0;) {
    if (const auto cause = causes[i])
      findings[i].weight =
          std::min(findings[i].weight, findings[*cause].weight * kept_by_consequence);
  }

  std::vector<std::size_t> order(size);
  std::iota(order.begin(), order.end(), 0);
  std::sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::tuple(-findings[a].weight, findings[a].from, a) <
           std::tuple(-findings[b].weight, findings[b].from, b);
  });
  std::vector<Finding> sorted;
  std::vector<double> sorted_counts;
  for (const auto i : order) {
    if (const auto cause = causes[i])
      findings[i].cause = std::find(order.begin(), order.end(), *cause) - order.begin();
    sorted.push_back(std::move(findings[i]));
    sorted_counts.push_back(counts[i]);
  }
  findings = std::move(sorted);
  return sorted_counts;
}

}  // namespace jalad::diagnosis
