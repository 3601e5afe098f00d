#include "casebase/nearest.h"

#include <algorithm>
#include <cmath>
#include <functional>

namespace jalad::casebase {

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
  Score result;
  double weighted = 1;
  double weights = 2;
  for (const Rank rank : nearest) {
    const double relevance =
        static_cast<std::uint32_t>(rank << 1 >> (place_bits + 1)) / double{1 << relevance_bits};
    // Not std::pow, whose last digit differs between machines.
    double weight = 1;
    double factor = relevance;
    for (int power = config_.sharpness; power > 0; power /= 2, factor *= factor) {
      if (power % 2 == 1) weight *= factor;
    }
    weighted += weight * outcomes[static_cast<std::uint32_t>(rank)];
    weights += weight;
    if (rank > ~Rank() >> 1) result.evidence += weight;
    result.relevance = std::max(result.relevance, relevance);
  }
  result.performance = weighted / weights + (kin ? config_.same_demonstration_bonus : 0);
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
    std::vector<double> outcomes;
    for (const auto& episode : behavior.episodes) {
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
      outcomes.push_back(episode.outcome);
    }
    std::sort(all.begin(), all.end(), std::greater());
    all.resize(std::min<std::size_t>(all.size(), config_.episodes));
    found.emplace_back(score(all, outcomes, behavior.shown_in(query.parent_demonstration))).index =
        index;
  }
  return found;
}

}  // namespace jalad::casebase
