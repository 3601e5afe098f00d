#pragma once

// Ways over the water.

#include <optional>
#include <vector>

#include "game/spatial.h"
#include "game/waters.h"

namespace jalad::game {

/// The berths where a ship can lie now, other ships aside.
TileSet navigable(const View& view, const Type& ship);
/// A box with the berths that touch or overlap another.
inline Box berths_around(Box box) {
  return {box.corner - Tile{ship_size, ship_size}, box.size + ship_size + 1};
}

/// Whether ships of either draft could still sail all round a site if a building stood there. A new
/// ship can come out on any side, and must not be shut in.
bool keeps_water_whole(Box site, const View& view);

/// The transports' seas that wash a land region, as Terrain::region() numbers them.
std::vector<int> seas_around(const Terrain& terrain, int region);
/// Those around home, and those by which we have a shore building.
std::vector<int> home_seas(const View& view);
/// The land regions that these seas wash.
std::vector<int> regions_by(const Terrain& terrain, const std::vector<int>& seas);

/// Whether one sea washes the land regions of two tiles. If that is the same region, the sea must
/// also come near enough to each to be worth sailing.
bool sea_links(const Terrain& terrain, Tile from, Tile to);

/// The tile from which one comes at a unit on foot: its own, or one beside a shore building.
std::optional<Tile> footing(const View& view, const Unit& unit);
/// The region of that tile, or 0 for a ship, a flyer or a passenger.
int land_region(const View& view, const Unit& unit);

/// Whether a ship can come alongside a box. One that is inside something is taken to.
bool can_sail_to(const View& view, const Unit& ship, Box box);
/// Whether a unit can come within range of a target by itself.
bool can_get_at(const View& view, const Unit& unit, const Unit& target);

/// Where a transport lies while passengers get on or off, and a tile on the shore there.
struct Pier {
  Tile berth;
  Tile quay;

  void saved(auto&& keep) {
    keep("berth", berth);
    keep("quay", quay);
  }
};

/// What piers are wanted for.
struct PierSearch {
  const Unit* ship = nullptr;  ///< They must be in its reach.
  Tile inland;                 ///< Where the passengers walk from, or to.
  Tile beyond;                 ///< The other end of the crossing.
  int count = 1;
  std::vector<Tile> shunned;  ///< Berths that are taken, or have proved bad.
};
/// Piers side by side, the best first: a short walk and a short voyage, out of the enemy's reach.
/// There can be fewer than were asked for.
std::vector<Pier> find_piers(const View& view, const PierSearch& search);

/// The corner for a shore building that a worker can walk to, and that ships can leave: near home,
/// and by a sea that leads to the enemy and to oil.
std::optional<Tile> shore_site(const View& view, TypeId building, const std::vector<Box>& taken);

}  // namespace jalad::game
