#pragma once

#include <functional>
#include <memory>
#include <string>

#include "game/engine.h"
#include "game/position.h"
#include "traces/rehearsal.h"

namespace jalad::agent {

/// A game that is being played forward.
struct Playing {
  std::unique_ptr<game::Engine> engine;
  std::function<long()> searched;  ///< The tiles that it has looked at so far, to find paths.
};

/// What the agent needs from outside to rehearse. Threads share one.
class Stage {
 public:
  virtual ~Stage() = default;

  /// A quick engine that plays on from a position, with its cycle and its units' ids.
  [[nodiscard]] virtual Playing start(const game::Position& position, int seed) const = 0;

  /// What `rehearse` gives, or gave when it was last called for this key.
  [[nodiscard]] virtual traces::Rehearsal opening(
      const std::string& /*key*/, const std::function<traces::Rehearsal()>& rehearse) const {
    return rehearse();
  }
};

}  // namespace jalad::agent
