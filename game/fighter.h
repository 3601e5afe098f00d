#pragma once

#include <vector>

#include "game/view.h"

namespace jalad::game {

/// The engine takes a random part, up to a half, off the full damage.
constexpr double mean_damage = 0.75;

/// A soldier, warship or tower, with what its owner has researched.
struct Fighter {
  const Unit* unit = nullptr;
  const Type* type = nullptr;
  Box box;
  int range = 0;
  int armor = 0;
  int basic_damage = 0;
  int piercing_damage = 0;

  [[nodiscard]] Tile tile() const { return unit->tile; }
  [[nodiscard]] bool fixed() const { return type->is_building(); }
  [[nodiscard]] bool flies() const { return type->domain == Domain::air; }
  [[nodiscard]] bool sails() const { return type->is_ship(); }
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

/// The finished soldiers, warships and towers among one player's units, and those of its workers
/// that are `called_up`.
std::vector<Fighter> fighters_among(const Units& units, const View& view,
                                    const std::vector<UnitId>& called_up = {});

/// The time that `theirs` would need to kill `ours`, over that for the reverse. By Lanchester's
/// square law, `ours` win above 1.
double odds(const Fighters& ours, const Fighters& theirs);

/// The one nearest to the middle of them all.
const Fighter& middle(const Fighters& fighters);
const Fighter& nearest(const Fighters& fighters, Tile tile);

}  // namespace jalad::game
