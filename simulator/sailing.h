#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

/// Moves a ship and its passengers to a neighboring berth, if that is free.
bool try_to_sail(World& world, Body& ship, Tile berth);

// Each of these is false once the task is over.

/// Walks to a transport, and gets on when it is alongside.
bool board(World& world, Movement& movement, Body& passenger);
/// Sails to the landing nearest to its goal, and sets the passengers down.
bool unload(World& world, Movement& movement, Body& ship);

}  // namespace jalad::simulator
