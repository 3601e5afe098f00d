#pragma once

#include <optional>
#include <vector>

#include "game/spatial.h"

namespace jalad::tactics {

/// The engine takes a random part, up to a half, off the full damage.
constexpr double mean_damage = 0.75;

/// A soldier or tower, with what its owner has researched.
struct Fighter {
  const game::Unit* unit = nullptr;
  const game::Type* type = nullptr;
  game::Box box;
  int range = 0;
  int armor = 0;
  int basic_damage = 0;
  int piercing_damage = 0;

  [[nodiscard]] game::Tile tile() const { return unit->tile; }
  [[nodiscard]] bool fixed() const { return type->is_building(); }
  [[nodiscard]] bool flies() const { return type->domain == game::Domain::air; }
  [[nodiscard]] bool splashes() const { return type->weapon->splash_range > 1; }
  /// Its place in a formation: 0 for melee, 1 for ranged, and 2 for what cannot shoot at close
  /// quarters.
  [[nodiscard]] int rank() const { return range <= 1 ? 0 : type->weapon->min_range > 1 ? 2 : 1; }

  /// The mean damage of one blow; 0 if it cannot hit the other.
  [[nodiscard]] double blow(const Fighter& other) const;
  /// Damage a cycle.
  [[nodiscard]] double rate(const Fighter& other) const {
    return blow(other) / std::max(1, type->weapon->period.count());
  }
  [[nodiscard]] bool reaches(const Fighter& other, int slack = 0) const;
};

using Fighters = std::vector<const Fighter*>;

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

 private:
  std::optional<game::Passable> passable_;
  std::optional<game::TileSet> passable_set_;
  std::optional<std::vector<Fighter>> ours_;
  std::optional<std::vector<Fighter>> theirs_;
  std::optional<game::Grid<char>> threat_;
};

/// The time that `theirs` would need to kill `ours`, over that for the reverse. By Lanchester's
/// square law, `ours` win above 1.
double odds(const Fighters& ours, const Fighters& theirs);

/// The one nearest to the middle of them all.
const Fighter& middle(const Fighters& fighters);
const Fighter& nearest(const Fighters& fighters, game::Tile tile);

}  // namespace jalad::tactics
