#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "casebase/features.h"
#include "casebase/snapshot.h"

namespace jalad::casebase {

/// Situation assessment: how much each feature matters, for each goal in each phase of a game.
///
/// A feature matters as far as one threshold on it parts a behavior's good episodes from its bad
/// ones, beyond what chance would. That gain is added to the weight that the feature starts with.
class Assessment {
 public:
  /// Unless `learned`, a game has one phase and the features keep their own weights.
  Assessment(const Snapshot& cases, const Features& features, bool learned);

  [[nodiscard]] const std::vector<Scale>& scales() const { return scales_; }
  [[nodiscard]] int phase(const Situation& situation) const {
    return learned_ ? features_.phase(situation) : 0;
  }
  /// The value for each scale, if the situation has one.
  [[nodiscard]] std::vector<std::optional<int>> values(const Situation& situation) const;
  /// One for each scale. The greatest is 1.
  [[nodiscard]] const std::vector<double>& weights(const std::string& goal, int phase) const;

  /// A goal's name and a phase.
  using Stage = std::pair<std::string, int>;
  /// Those for which the episodes have changed the weights.
  [[nodiscard]] const std::map<Stage, std::vector<double>>& learned() const { return weights_; }

 private:
  const Features& features_;
  std::vector<Scale> scales_;
  bool learned_;
  std::vector<double> usual_;
  std::map<Stage, std::vector<double>> weights_;
};

}  // namespace jalad::casebase
