#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

/// Attacks or closes in on the best enemy that a unit would react to by itself. False if there is
/// none. With `stay`, only those in range count.
bool engage(World& world, Movement& movement, Body& body, bool stay);

/// Attacks or closes in on a victim, or without one, on a tile. False if it cannot be reached.
bool attack(World& world, Movement& movement, Body& body, const Body* victim, Tile tile);

/// Lands the blows and missiles that are due.
void land_strikes(World& world);

}  // namespace jalad::simulator
