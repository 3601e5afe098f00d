#pragma once

#include <array>
#include <vector>

#include "game/job.h"
#include "game/state.h"

namespace jalad::game {

/// A moment of a game as one player takes it to be, from which an engine can play on.
struct Position {
  State state;
  std::array<int, 2> slots{};  ///< That player's, and then its enemy's.
  std::vector<Job> jobs;       ///< That player's work in flight, of which a state shows only part.
  Resources gifts;             ///< What the enemy gets each game minute without gathering it.
};

}  // namespace jalad::game
