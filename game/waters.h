#pragma once

#include <cstdint>
#include <vector>

#include "game/terrain.h"
#include "game/type.h"

namespace jalad::game {

/// In tiles, each way.
constexpr int ship_size = 2;

/// Where ships of one draft can go, buildings aside. A *berth* is a tile that can be a ship's top
/// left corner, and a *sea* is the berths that can be sailed between.
struct Seas {
  Seas(const Terrain& terrain, bool over_coast);

  TileSet berths;
  Grid<std::uint16_t> numbers;  ///< Of each berth's sea, from 1, and 0 for other tiles.

  [[nodiscard]] int at(Tile corner) const { return numbers.at(corner, 0); }
  /// How many berths are within a few tiles of a place, which says how open the water is.
  [[nodiscard]] int room_around(Box place) const;
  /// Whether a ship in a sea can come within `range` of a box.
  [[nodiscard]] bool reaches(int sea, Box box, int range) const;
};

/// A transport's berth with dry tiles next to it.
struct Landing {
  Tile berth;
  int sea = 0;
  std::vector<Tile> shore;
};

/// What the water of a map is divided into, whoever plays on it. Terrain::waters() keeps one.
struct Waters {
  explicit Waters(const Terrain& terrain);

  Seas deep;     ///< For warships and tankers, which keep off the coast.
  Seas shallow;  ///< For transports.
  std::vector<Landing> landings;

  [[nodiscard]] const Seas& of(const Type& ship) const { return ship.seats > 0 ? shallow : deep; }
};

/// Whether a ship's hull can lie on a ground.
constexpr bool floats_on(Ground ground, const Type& ship) {
  return ground == Ground::water || (ground == Ground::coast && ship.seats > 0);
}

}  // namespace jalad::game
