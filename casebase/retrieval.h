#pragma once

#include <optional>
#include <string>

#include "casebase/features.h"
#include "casebase/snapshot.h"

namespace jalad::casebase {

struct RetrievalConfig {
  std::string method = "nearest";
  std::string features = "standard";
  double goal_weight = 0.75;  ///< Darmok's a; the state has the rest.
  int episodes = 5;           ///< Darmok's k.
  /// Relevance is raised to this power. At 16, one exact match outweighs five episodes of the same
  /// goal in half-similar states; at 1 the rule is Darmok's.
  int sharpness = 16;
  double same_demonstration_bonus = 0.2;
  double exploration = 0;  ///< The most that chance adds to a score.

  void fields(auto&& visit) {
    visit("method", method);
    visit("features", features);
    visit("goal_weight", goal_weight);
    visit("episodes", episodes);
    visit("sharpness", sharpness);
    visit("same_demonstration_bonus", same_demonstration_bonus);
    visit("exploration", exploration);
  }
};

struct Query {
  behaviors::Call goal;
  Situation situation;
  std::string parent_demonstration;
};

struct Score {
  double performance = 0;
  double relevance = 0;
};

/// Predicts how well a behavior whose goal matches the query would do.
class Retriever {
 public:
  virtual ~Retriever() = default;

  [[nodiscard]] virtual Score score(const behaviors::Behavior& behavior, const Query& query,
                                    const Features& features,
                                    const RetrievalConfig& config) const = 0;
};

support::Registry<Retriever> standard_retrievers();

/// From 0 to 1: the mean ratio of two matching goals' numbers.
double goal_similarity(const behaviors::Call& a, const behaviors::Call& b);

/// Why a behavior, with its parameters bound, cannot be used in this state; nothing if it can.
std::optional<std::string> infeasibility(const behaviors::Behavior& behavior,
                                         const behaviors::Vocabulary& vocabulary,
                                         const game::View& view);

/// An episode's outcome, from 0 to 1. A behavior that was cancelled has not failed.
double outcome(bool failed, game::Cycle duration, std::optional<game::Result> game_result);

}  // namespace jalad::casebase
