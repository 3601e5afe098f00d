#pragma once

// What lies between a player and the enemy, and how to get through it.

#include <array>
#include <vector>

#include "game/view.h"

namespace jalad::game {

/// The hardest thing on the easiest way. Each is easier than the next.
enum class Access { open, forest, wall, water, rock, none };
constexpr auto names(Access /*tag*/) {
  return std::array{"open", "forest", "wall", "water", "rock", "none"};
}

/// What a land unit must get past to come from home to one of the `targets`. Buildings can be
/// razed, so they do not count. Without `by_sea`, water is no way.
Access access_to(const View& view, const Units& targets, bool by_sea);

/// The trees, walls and rocks to clear, nearest first, on the easiest way from home to an enemy
/// that has nothing harder than `hardest`. Empty if the way is open, or if there is no such way.
std::vector<Tile> obstacles_in_the_way(const View& view, Access hardest);

}  // namespace jalad::game
