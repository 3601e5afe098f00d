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

Score NearestEpisodes::score(std::size_t index, const std::vector<Neighbor>& nearest,
                             const Query& query) const {
  Score result{index};
  double outcomes = 1;
  double weights = 2;
  for (const auto& neighbor : nearest) {
    // Not std::pow, whose last digit differs between machines.
    double weight = 1;
    double factor = neighbor.relevance;
    for (int power = config_.sharpness; power > 0; power /= 2, factor *= factor) {
      if (power % 2 == 1) weight *= factor;
    }
    outcomes += weight * neighbor.outcome;
    weights += weight;
    if (neighbor.same_phase) result.evidence += weight;
    result.relevance = std::max(result.relevance, neighbor.relevance);
  }
  const bool kin = cases_.cases[index].behavior.shown_in(query.parent_demonstration);
  result.performance = outcomes / weights + (kin ? config_.same_demonstration_bonus : 0);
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
    std::vector<Neighbor> all;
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
      all.push_back({phase == now,
                     relevance(goal_similarity(episode.goal, query.goal), distance, spans),
                     static_cast<std::uint32_t>(all.size()), episode.outcome});
    }
    std::sort(all.begin(), all.end(), std::greater());
    all.resize(std::min<std::size_t>(all.size(), config_.episodes));
    found.push_back(score(index, all, query));
  }
  return found;
}

}  // namespace jalad::casebase
