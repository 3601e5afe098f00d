#pragma once

#include <optional>
#include <vector>

#include "game/fighter.h"
#include "game/spatial.h"

namespace jalad::tactics {

using game::Fighter;
using game::Fighters;
using game::mean_damage;
using game::middle;
using game::nearest;
using game::odds;

/// What all the squads need to know about one beat. Each part is worked out on first use.
class Field {
 public:
  explicit Field(const game::View& seen) : view(seen) {}

  const game::Passable& passable();
  /// The steps over those tiles from a place.
  game::Distances walks_from(game::Box source);
  /// In order of id.
  const std::vector<Fighter>& ours();
  const std::vector<Fighter>& theirs();
  /// How many enemy towers can shoot at each tile, or at one beside it.
  const game::Grid<char>& threat();

  const game::View& view;
  std::vector<game::UnitId> called_up;  ///< Our workers that are in squads, and so count as ours().

 private:
  std::optional<game::Passable> passable_;
  std::optional<game::TileSet> passable_set_;
  std::optional<std::vector<Fighter>> ours_;
  std::optional<std::vector<Fighter>> theirs_;
  std::optional<game::Grid<char>> threat_;
};

}  // namespace jalad::tactics
