#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "casebase/assessment.h"
#include "casebase/retrieval.h"

namespace jalad::casebase {

/// Darmok's rule over a behavior's most relevant episodes. Those of the query's phase come first,
/// and of two that are as relevant, the later. An episode is compared by its own phase's weights.
class NearestEpisodes : public Predictor {
 public:
  NearestEpisodes(const Snapshot& cases, const Features& features, const RetrievalConfig& config)
      : cases_(cases), config_(config), assessment_(cases, features, config.assessment) {}

 protected:
  /// An episode as one query sees it. The greater comes first.
  struct Neighbor {
    bool same_phase = false;
    double relevance = 0;
    std::uint32_t place = 0;  ///< Among the behavior's episodes.
    double outcome = 0;

    bool operator>(const Neighbor& other) const {
      return std::tie(same_phase, relevance, place) >
             std::tie(other.same_phase, other.relevance, other.place);
    }
  };

  /// Values are scaled, weighted and rounded to a byte, so that two differ by a whole number. This
  /// is the most that one feature adds to a distance.
  static int span(double weight);
  static std::uint8_t level(int value, const Scale& scale, double weight);

  /// `distance` is the sum of the differences of levels, and `spans` that of the features compared.
  [[nodiscard]] double relevance(double goal_similarity, int distance, int spans) const {
    const double state = spans > 0 ? 1 - static_cast<double>(distance) / spans : 0;
    return config_.goal_weight * goal_similarity + (1 - config_.goal_weight) * state;
  }
  /// `nearest` are in order, and no more than the configuration asks for.
  [[nodiscard]] Score score(std::size_t index, const std::vector<Neighbor>& nearest,
                            const Query& query) const;

  const Snapshot& cases_;
  const RetrievalConfig& config_;
  Assessment assessment_;
};

/// Compares the query with every episode. It is the reference for EpisodeIndex.
class EpisodeScan : public NearestEpisodes {
 public:
  using NearestEpisodes::NearestEpisodes;
  [[nodiscard]] std::vector<Score> scores(const Query& query) const override;
};

}  // namespace jalad::casebase
