#pragma once

#include "game/state.h"
#include "game/tile_set.h"
#include "support/json.h"

namespace jalad::ide {

/// What a page may draw of a player's beliefs under fog: the units in sight, the buildings that it
/// remembers, and the ground that it has explored. What the player only supposes is left out.
class PlayerSight {
 public:
  /// Takes each of the player's states in turn. They must have their `fog`.
  void note(const game::State& known, const game::Rules& rules);

  /// As a trace's frame line, which is a key frame without `before`. It also has the ids of the
  /// `remembered` units and, if it has changed, the `fog`: the tiles row by row, as pairs of a kind
  /// and a number of tiles. The kinds are 0 for unexplored, 1 for out of sight and 2 for in sight.
  [[nodiscard]] support::Json line(const PlayerSight* before, const game::Rules& rules) const;

 private:
  [[nodiscard]] std::vector<int> fog_runs() const;

  game::State state_;
  game::TileSet explored_;
};

}  // namespace jalad::ide
