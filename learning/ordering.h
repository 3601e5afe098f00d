#pragma once

#include <vector>

#include "behaviors/behavior.h"
#include "learning/allen.h"
#include "support/released_members.h"

namespace jalad::learning {

using support::get;

struct TimedStep {
  behaviors::Step step;
  Interval when;
  bool afield = false;  ///< How long it takes depends on the map, so only fights wait for it.
  bool fights = false;

  static constexpr std::tuple released{&TimedStep::step, &TimedStep::when};
};

/// Nests steps in sequences and parallel blocks, so that one waits for another exactly when the
/// other came before or met it. An ordering that does not nest keeps its dependencies as `after`.
/// The result is to be run in sequence.
std::vector<behaviors::Step> arrange(std::vector<TimedStep> steps);

}  // namespace jalad::learning
