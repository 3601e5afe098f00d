#pragma once

#include <optional>
#include <vector>

#include "game/view.h"
#include "game/wave.h"

namespace jalad::game {

/// 1 where a land unit can stand, other units aside, and 0 elsewhere.
using Passable = Grid<char>;
Passable passable_tiles(const View& view);
/// The same tiles.
TileSet passable_set(const View& view);

/// Steps over passable tiles from the nearest source, or `unreachable`. An obstacle next to a
/// reached tile has a distance too, but is not crossed. The search ends at `limit` steps.
Grid<int> walk_distances(const Passable& passable, const std::vector<Box>& sources,
                         int limit = unreachable);

/// The steps over the terrain from home to the nearest enemy's corner, or `unreachable`.
int steps_to_enemy(const View& view);

/// The least of the distances under a box.
int nearest_in(const Grid<int>& distances, Box box);

/// The passable tiles from next to `from` down to the source of `distances`. If that is given, the
/// way keeps as straight to it as it can.
std::vector<Tile> descend(const Grid<int>& distances, const Passable& passable, Box from,
                          std::optional<Tile> source = {});

/// Whether the terrain lets a land unit walk from home to some enemy. Buildings can be razed, so
/// they do not count.
bool enemy_reachable(const View& view);
/// The open tiles without the mines, which cannot be razed.
TileSet ground_between_mines(const View& view);

/// The trees to cut, nearest first, on the easiest way from home to an enemy. Empty if the way is
/// open, or if cutting would not open one.
std::vector<Tile> trees_in_the_way(const View& view);

/// An order for `worker` to gather from the source nearest to a depot, if it can get to both.
std::optional<Order> harvest_order(const View& view, const Unit& worker, Resource resource);

}  // namespace jalad::game
