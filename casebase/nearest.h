#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "casebase/assessment.h"
#include "casebase/evidence.h"
#include "casebase/retrieval.h"

namespace jalad::casebase {

/// Darmok's rule over a behavior's most relevant episodes. Those of the query's phase come first,
/// and of two that are as relevant, the later. An episode is compared by its own phase's weights.
class NearestEpisodes : public Predictor {
 public:
  NearestEpisodes(const Snapshot& cases, const Features& features, const RetrievalConfig& config);

 protected:
  /// An episode as one query sees it, in one number, so that the greater comes first. From the top
  /// bit down: whether it is of the query's phase, its relevance, and its place among the
  /// behavior's.
  using Rank = std::uint64_t;
  static constexpr int place_bits = 32;
  static constexpr int relevance_bits = 30;

  /// Values are scaled, weighted and rounded to a byte, so that two differ by a whole number. This
  /// is the most that one feature adds to a distance.
  static int span(double weight);
  static std::uint8_t level(int value, const Scale& scale, double weight);

  /// The part of a rank that the episode's goal gives.
  [[nodiscard]] Rank goal_part(const behaviors::Call& goal, const Query& query) const;
  /// The part that its state gives is `most` less `step` for each level that the two are apart.
  struct StatePart {
    Rank most = 0;
    Rank step = 0;
  };
  /// `spans` is the sum for the features that are compared.
  [[nodiscard]] StatePart state_part(bool same_phase, int spans) const;
  /// `nearest` are in order, and no more than the configuration asks for. `outcomes` are by place.
  [[nodiscard]] Score score(std::span<const Rank> nearest, const std::vector<double>& outcomes,
                            bool kin) const;
  /// The same for the case at `index`, whose places are those of its evidence.
  [[nodiscard]] Score score(std::span<const Rank> nearest, std::size_t index,
                            const Query& query) const;

  const Snapshot& cases_;
  const RetrievalConfig& config_;
  Assessment assessment_;
  std::vector<std::vector<Testimony>> evidence_;  ///< For each case.

 private:
  [[nodiscard]] Score weigh(std::span<const Rank> nearest, std::span<const Testimony> evidence,
                            bool kin, bool local) const;
};

/// Compares the query with every episode. It is the reference for EpisodeIndex.
class EpisodeScan : public NearestEpisodes {
 public:
  using NearestEpisodes::NearestEpisodes;
  [[nodiscard]] std::vector<Score> scores(const Query& query) const override;
};

}  // namespace jalad::casebase
