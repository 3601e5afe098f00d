#pragma once

#include <algorithm>

#include "game/basics.h"

namespace jalad::game {

constexpr int pixels_per_tile = 32;
/// A gryphon's hammer flies on by this much after each hit, and hits again.
constexpr int pixels_per_bounce = 48;

/// Where a missile comes down after so many bounces.
inline Tile landing(Tile from, Tile aim, int bounces) {
  const int length = std::max(1, distance(Box{from}, Box{aim}));
  const auto onward = [&](int start, int end) {
    return (end * pixels_per_tile + pixels_per_tile / 2 +
            (end - start) * bounces * pixels_per_bounce / length) /
           pixels_per_tile;
  };
  return {onward(from.x, aim.x), onward(from.y, aim.y)};
}

}  // namespace jalad::game
