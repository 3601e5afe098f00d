#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

/// How often a standing unit looks around.
constexpr Cycle glance{16};

/// Has a standing unit or tower look around, and shoot at or go for what it sees.
void keep_watch(World& world, Body& body);

/// Attacks or closes in on the enemy that a unit has met on its way. False if there is none.
bool engage(World& world, Movement& movement, Body& body);

/// Attacks or closes in on a victim, or without one, on a tile. False if it cannot be reached.
bool attack(World& world, Movement& movement, Body& body, const Body* victim, Tile tile);

/// As World::fights(), in a game without teams.
inline bool hostile(const Body& a, const Body& b) {
  return a.unit.owner != b.unit.owner && b.unit.owner != game::neutral_slot;
}
/// Takes hit points from a victim, which dies or reacts.
void wound(World& world, const Body& attacker, Body& victim, int damage);
/// Those of any side in the open within `range` of a box, in order of id.
std::vector<UnitId> bodies_within(const World& world, Box box, int range);

/// Lands the blows and missiles that are due.
void land_strikes(World& world);

}  // namespace jalad::simulator
