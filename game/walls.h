#pragma once

#include "game/landmarks.h"

namespace jalad::game {

/// Our longest row of touching buildings that stands across the way to the enemy, or none.
Units wall_of(const Landmarks& landmarks);
/// Whether three of our buildings touch, without which there is no wall. This is quick to find.
bool may_have_a_wall(const View& view);

/// Where a wall should run to close the way at a place.
struct Barrier {
  std::vector<Tile> line;  ///< From one side of the way to the other, over obstacles too.
  std::vector<Tile> open;  ///< Those of its tiles that can still be walked through.
  Spot spot;
};

/// The line that takes the least building. It makes use of what stands, and goes round ground that
/// cannot be built on.
Barrier barrier_at(const Place& place, const Landmarks& landmarks);

/// How many tiles of our wall's line are still open. It is 0 without a wall.
int wall_gap(const View& view);

}  // namespace jalad::game
