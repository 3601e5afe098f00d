#pragma once

#include <optional>
#include <vector>

#include "analysis/diagnosis/obstacles.h"
#include "analysis/diagnosis/precedence.h"

namespace jalad::diagnosis {

/// Finds what stands between a player and a win, in the states of one game.
///
/// It starts at the plan's attack, and follows what that waits for: an earlier step, a goal's
/// behavior, the steps that train its group. At the order where this ends, the state says whether
/// the order can ever be given. A behavior that has just failed is read as it was before, so that a
/// plan which tries the same again and again is seen to wait for one thing.
class WaitFinder {
 public:
  /// The vocabulary must outlive it.
  explicit WaitFinder(const behaviors::Vocabulary& vocabulary)
      : vocabulary_(vocabulary), step_of_(vocabulary) {}

  /// What the plan waits for, and what keeps the army from the enemy. They have no times yet.
  /// The trace must have come as far as the view.
  std::vector<Holdup> find(const AbstractTrace& trace, const game::View& view);

 private:
  const behaviors::Vocabulary& vocabulary_;
  StepReader step_of_;
  Barriers barriers_;
};

}  // namespace jalad::diagnosis
