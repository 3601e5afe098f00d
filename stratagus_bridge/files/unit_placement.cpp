#include "stratagus_bridge/files/unit_placement.h"

#include "game/waters.h"
#include "stratagus_bridge/files/sync_random.h"
#include "support/error.h"

namespace jalad::wargus_files {
namespace {

using game::Domain;
using game::Ground;
using game::Tile;

/// For all of a map's units together.
constexpr long most_tries = 10'000'000;

/// What takes up a tile. What cannot be hurt, such as an oil patch, only keeps buildings away.
enum Taken : std::uint8_t { surface = 1, air = 2, no_building = 4 };

Taken mark_of(const game::Type& type) {
  if (type.is_building()) return type.hit_points > 0 ? surface : no_building;
  return type.domain == Domain::air ? air : surface;
}

bool ground_bears(const game::Type& type, Ground ground) {
  if (type.domain == Domain::air) return true;
  if (type.shore) return wet(ground);
  if (type.domain == Domain::sea) return floats_on(ground, type);
  return type.is_building() ? ground == Ground::land : walkable(ground);
}

}  // namespace

UnitPlacement::UnitPlacement(const game::Terrain& terrain)
    : terrain_(terrain),
      taken_(terrain.width(), terrain.height()),
      seed_(stratagus_bridge::initial_seed),
      tries_left_(most_tries) {}

bool UnitPlacement::fits(const game::Type& type, Tile corner) const {
  const int in_the_way = type.is_building() ? surface | no_building : mark_of(type);
  for (int y = 0; y < type.size; ++y) {
    for (int x = 0; x < type.size; ++x) {
      const Tile tile = corner + Tile{x, y};
      if (!taken_.contains(tile) || (taken_[tile] & in_the_way) != 0 ||
          !ground_bears(type, terrain_[tile]))
        return false;
    }
  }
  return true;
}

Tile UnitPlacement::search(const game::Type& type, Tile start) {
  // Against the clock: down the west side, along the south, up the east and along the north.
  constexpr std::array<Tile, 4> sides{{{0, 1}, {1, 0}, {0, -1}, {-1, 0}}};
  constexpr int longest_side = 6 * game::largest_map_side;
  const auto heading = (std::exchange(seed_, stratagus_bridge::next_seed(seed_)) >> 16) % 256;
  std::size_t side = heading < 32 || heading > 224 ? 1 : heading < 96 ? 0 : heading < 160 ? 3 : 2;
  std::array<int, 2> lengths{};  // Of the upright sides, and of the level ones.
  for (Tile tile = start; lengths[0] < longest_side; side = (side + 1) % sides.size()) {
    if ((tries_left_ -= lengths[side % 2]) < 0)
      throw support::InputError("too many of its units cannot stand where they are put");
    for (int step = 0; step < lengths[side % 2]; ++step, tile = tile + sides[side]) {
      if (fits(type, tile)) return tile;
    }
    ++lengths[1 - side % 2];
  }
  throw support::InputError("{} cannot stand at {},{}, nor anywhere else", type.name, start.x,
                            start.y);
}

Tile UnitPlacement::place(const game::Type& type, Tile wanted) {
  const Tile corner = fits(type, wanted) ? wanted : search(type, wanted);
  game::Box{corner, type.size}.for_each([&](Tile tile) { taken_[tile] |= mark_of(type); });
  return corner;
}

}  // namespace jalad::wargus_files
