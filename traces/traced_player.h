#pragma once

#include "game/engine.h"
#include "traces/event.h"

namespace jalad::traces {

/// A player that can say why it acts.
class TracedPlayer : public game::Player {
 public:
  /// The events since the last call.
  virtual Events take_events() = 0;

  /// Called with the game's last state, in place of act().
  virtual void conclude(const game::View& view) = 0;
};

}  // namespace jalad::traces
