#include "casebase/nearest.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace jalad::casebase {
namespace {

/// The part of its weight that a plan's episode keeps for situations unlike its own.
constexpr double faint = 0.2;

/// Not std::pow, whose last digit differs between machines.
double to_the_power(double factor, int power) {
  double product = 1;
  for (; power > 0; power /= 2, factor *= factor) {
    if (power % 2 == 1) product *= factor;
  }
  return product;
}

}  // namespace

NearestEpisodes::NearestEpisodes(const Snapshot& cases, const Features& features,
                                 const RetrievalConfig& config)
    : cases_(cases), config_(config), assessment_(cases, features, config.assessment) {
  for (const auto& entry : cases.cases) {
    evidence_.push_back(config.evidence ? weighed_evidence(entry.behavior, config.engine)
                                        : plain_evidence(entry.behavior));
  }
}

int NearestEpisodes::span(double weight) {
  return static_cast<int>(std::lround(UINT8_MAX * weight));
}

std::uint8_t NearestEpisodes::level(int value, const Scale& scale, double weight) {
  return static_cast<std::uint8_t>(std::lround(span(weight) * scale.of(value)));
}

NearestEpisodes::Rank NearestEpisodes::goal_part(const behaviors::Call& goal,
                                                 const Query& query) const {
  const double part = config_.goal_weight * goal_similarity(goal, query.goal);
  return static_cast<Rank>(std::ldexp(part, relevance_bits)) << place_bits;
}

NearestEpisodes::StatePart NearestEpisodes::state_part(bool same_phase, int spans) const {
  const Rank phase = same_phase ? ~(~Rank() >> 1) : 0;
  if (spans == 0) return {phase};
  const auto whole = static_cast<Rank>(std::ldexp(1 - config_.goal_weight, relevance_bits));
  return {phase + (whole << place_bits), whole / spans << place_bits};
}

Score NearestEpisodes::score(std::span<const Rank> nearest, const std::vector<double>& outcomes,
                             bool kin) const {
  std::vector<Testimony> evidence;
  evidence.reserve(outcomes.size());
  for (const double outcome : outcomes) evidence.push_back({nullptr, outcome});
  return weigh(nearest, evidence, kin, false);
}

Score NearestEpisodes::score(std::span<const Rank> nearest, std::size_t index,
                             const Query& query) const {
  auto result = weigh(nearest, evidence_[index],
                      cases_.cases[index].behavior.shown_in(query.parent_demonstration),
                      config_.evidence && query.goal.name == "win");
  result.index = index;
  return result;
}

Score NearestEpisodes::weigh(std::span<const Rank> nearest, std::span<const Testimony> evidence,
                             bool kin, bool local) const {
  Score result;
  // Of the games that were played, and of the demonstrations.
  std::array<double, 2> weighted{};
  std::array<double, 2> weights{};
  for (const Rank rank : nearest) {
    const auto& testimony = evidence[static_cast<std::uint32_t>(rank)];
    const double relevance =
        static_cast<std::uint32_t>(rank << 1 >> (place_bits + 1)) / double{1 << relevance_bits};
    const double wide = to_the_power(relevance, config_.sharpness);
    const double close = local ? std::min(wide, to_the_power(relevance, config_.locality)) : wide;
    const double weight = testimony.weight * (close + faint * (wide - close));
    weighted[testimony.shown ? 1 : 0] += weight * testimony.outcome;
    weights[testimony.shown ? 1 : 0] += weight;
    if (rank > ~Rank() >> 1)
      result.evidence += close * (testimony.shown ? testimony.weight : testimony.games);
    result.relevance = std::max(result.relevance, relevance);
  }
  // However often it was shown, that only says that it is possible.
  const double shown = 1 / std::max(1.0, weights[1]);
  result.performance =
      (1 + weighted[0] + shown * weighted[1]) / (2 + weights[0] + shown * weights[1]) +
      (kin ? config_.same_demonstration_bonus : 0);
  return result;
}

std::vector<Score> EpisodeScan::scores(const Query& query) const {
  const auto& scales = assessment_.scales();
  const auto wanted = assessment_.values(query.situation);
  const int now = assessment_.phase(query.situation);
  std::vector<Score> found;
  for (std::size_t index = 0; index < cases_.cases.size(); ++index) {
    const auto& behavior = cases_.cases[index].behavior;
    if (!match(behavior.goal, query.goal)) continue;
    std::vector<Rank> all;
    for (const auto& testimony : evidence_[index]) {
      const auto& episode = *testimony.episode;
      const int phase = assessment_.phase(episode.situation);
      const auto& weights = assessment_.weights(query.goal.name, phase);
      const auto values = assessment_.values(episode.situation);
      int distance = 0;
      int spans = 0;
      for (std::size_t i = 0; i < scales.size(); ++i) {
        if (!values[i] || !wanted[i]) continue;
        distance += std::abs(level(*values[i], scales[i], weights[i]) -
                             level(*wanted[i], scales[i], weights[i]));
        spans += span(weights[i]);
      }
      const auto [most, step] = state_part(phase == now, spans);
      all.push_back(goal_part(episode.goal, query) + most - step * distance + all.size());
    }
    std::sort(all.begin(), all.end(), std::greater());
    all.resize(std::min<std::size_t>(all.size(), config_.episodes));
    found.push_back(score(all, index, query));
  }
  return found;
}

}  // namespace jalad::casebase
