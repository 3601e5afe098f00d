#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/engine.h"
#include "game/position.h"
#include "traces/rehearsal.h"

namespace jalad::agent {

/// A game that is being played forward.
struct Playing {
  std::unique_ptr<game::Engine> engine;
  std::function<long()> searched;  ///< The tiles that it has looked at so far, to find paths.
};

/// A player that takes the enemy's part from the start of a game.
struct Double {
  std::string name;
  std::function<std::unique_ptr<game::Player>()> make;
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

  /// If there are any, they play the enemy in an opening on land, in place of the agent's own
  /// plans.
  [[nodiscard]] virtual std::vector<Double> doubles() const { return {}; }
};

}  // namespace jalad::agent
