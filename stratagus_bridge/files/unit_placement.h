#pragma once

#include <cstdint>

#include "game/terrain.h"
#include "game/type.h"

namespace jalad::wargus_files {

/// Puts a map's units where Stratagus does. One that cannot stand where the map says, because of
/// the border, the ground or an earlier unit, goes to the first free place on a spiral around it.
class UnitPlacement {
 public:
  /// The terrain must outlive it.
  explicit UnitPlacement(const game::Terrain& terrain);

  /// Call it in the order in which the map makes its units. Throws InputError if there is no room.
  game::Tile place(const game::Type& type, game::Tile wanted);

 private:
  [[nodiscard]] bool fits(const game::Type& type, game::Tile corner) const;
  game::Tile search(const game::Type& type, game::Tile start);

  const game::Terrain& terrain_;
  game::Grid<std::uint8_t> taken_;
  std::uint32_t seed_;  // Of the engine's random numbers, which say how a spiral begins.
  long tries_left_;
};

}  // namespace jalad::wargus_files
