#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <vector>

#include "game/grid.h"
#include "game/state.h"
#include "game/tile_set.h"

namespace jalad::game {

/// When a player last saw each part of the map. It keeps one tile of every square of four, which
/// no building is small enough to miss.
class Looks {
 public:
  static constexpr int spacing = 2;

  Looks() = default;
  Looks(int width, int height) : seconds_((width + 1) / spacing, (height + 1) / spacing) {}

  void note(const TileSet& in_sight, Cycle now);

  /// To the second. Nothing for unexplored ground.
  [[nodiscard]] std::optional<Cycle> last(Tile tile) const {
    const int second = seconds_.at({tile.x / spacing, tile.y / spacing}, 0);
    return second > 0 ? std::optional<Cycle>(std::chrono::seconds(second - 1)) : std::nullopt;
  }

  [[nodiscard]] bool seen_since(Tile tile, Cycle time) const {
    return last(tile) >= std::chrono::floor<std::chrono::seconds>(time);
  }

  /// Visits the tiles that it keeps.
  void for_each(auto&& visit) const {
    seconds_.for_each([&](Tile cell) { visit(Tile{cell.x * spacing, cell.y * spacing}); });
  }

 private:
  Grid<std::uint16_t> seconds_;  // One more than the second, or 0 for never.
};

/// What a player under fog knows besides the units that it can put on the map.
struct Fog {
  TileSet in_sight;
  Looks looks;
  std::vector<Unit>
      missing;  ///< Enemies that are taken to be alive, but no longer where they were.
  /// For each enemy whose base may be at a start place not yet visited, the tile to look at next.
  /// The nearest comes first.
  std::vector<Tile> leads;
  /// While no building of any enemy is known or presumed at a start place: since when. Ground that
  /// has not been seen since then is still to be searched.
  std::optional<Cycle> search_since;
};

class View;

/// The percentage of the open ground that has never been in sight. These three are 0 without fog.
int unexplored_percent(const View& view);
/// How long ago a tile was last in sight, or if it never was, how long the game has lasted.
Cycle staleness(const View& view, Tile tile);
int unlocated_enemies(const View& view);

/// Where to look next: a start place that an enemy may have, or else the nearest ground to home
/// that has never been seen.
std::optional<Tile> unexplored_place(const View& view);
/// Of the enemy's halls, the one that was seen longest ago.
std::optional<Tile> stalest_place(const View& view);

}  // namespace jalad::game
