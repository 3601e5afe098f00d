#pragma once

#include "game/tile_set.h"

namespace jalad::simulator {

/// Where bodies are, on a map of any size, so that those near a place are found without visiting
/// the rest.
struct Presence : game::TileSet {
  Presence() : TileSet(game::largest_map_side, game::largest_map_side) {}
};

}  // namespace jalad::simulator
