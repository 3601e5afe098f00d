#pragma once

#include <optional>
#include <string>

#include "casebase/features.h"
#include "casebase/snapshot.h"

namespace jalad::casebase {

using support::get;

struct RetrievalConfig {
  std::string method = "nearest";
  std::string features = "standard";
  double goal_weight = 0.75;  ///< Darmok's a; the state has the rest.
  int episodes = 12;          ///< Darmok's k.
  /// Relevance is raised to this power. At 16, one exact match outweighs five episodes of the same
  /// goal in half-similar states; at 1 the rule is Darmok's.
  int sharpness = 16;
  double same_demonstration_bonus = 0.2;
  /// The most that chance adds to a score. It adds less the more episodes there are to go by.
  double exploration = 0;
  /// Whether to learn which features matter in which phase, and to choose anew how to win as each
  /// phase begins.
  bool assessment = true;
  double switch_margin = 0.05;  ///< By which another way to win must then be better.
  /// Whether episodes are weighed as evidence.h says, and a subgoal's case has to fit its plan.
  bool evidence = true;
  /// Most of the weight of a plan's episode goes by this power of its relevance, so that it speaks
  /// only faintly for other situations.
  int locality = 256;
  std::string engine;  ///< That the games are played on. It is no setting: the arena fills it in.
  /// The numbers of our workers and soldiers at which the second and later phases begin.
  std::vector<int> phases{8, 16, 24, 36};
  int ample_mine = 25'000;  ///< The gold from which the feature of that name is 1.

  using Self = RetrievalConfig;
  static constexpr std::tuple released{
      &Self::method,      &Self::features,   &Self::goal_weight,
      &Self::episodes,    &Self::sharpness,  &Self::same_demonstration_bonus,
      &Self::exploration, &Self::assessment, &Self::switch_margin};

  void fields(auto&& visit) {
    visit("method", method);
    visit("features", features);
    visit("goal_weight", goal_weight);
    visit("episodes", episodes);
    visit("sharpness", sharpness);
    visit("same_demonstration_bonus", same_demonstration_bonus);
    visit("exploration", exploration);
    visit("assessment", assessment);
    visit("switch_margin", switch_margin);
    visit("evidence", evidence);
    visit("locality", locality);
    visit("phases", phases);
    visit("ample_mine", ample_mine);
  }
};

struct Query {
  behaviors::Call goal;
  Situation situation;
  std::string parent_demonstration;
};

struct Score {
  std::size_t index = 0;  ///< Of the case.
  double performance = 0;
  double relevance = 0;  ///< Of its most relevant episode.
  double evidence = 0;   ///< How many exact matches its episodes of this phase are worth.

  bool operator==(const Score&) const = default;
};

/// Predicts how well behaviors would do. Threads share one.
class Predictor {
 public:
  virtual ~Predictor() = default;
  /// For each case whose goal matches the query's, in their order.
  [[nodiscard]] virtual std::vector<Score> scores(const Query& query) const = 0;
};

class Retriever {
 public:
  virtual ~Retriever() = default;
  /// Is called once for a snapshot. The arguments outlive the result.
  [[nodiscard]] virtual std::unique_ptr<const Predictor> prepare(
      const Snapshot& cases, const Features& features, const RetrievalConfig& config) const = 0;
};

/// "nearest" and "scan" both follow Darmok's rule, and give the same scores. The first has an
/// index.
support::Registry<Retriever> standard_retrievers();

/// From 0 to 1: the mean ratio of two matching goals' numbers.
double goal_similarity(const behaviors::Call& a, const behaviors::Call& b);

}  // namespace jalad::casebase
