#pragma once

#include "simulator/world.h"

namespace jalad::simulator {

// One action of a building. Each returns false once the work is over.

/// Training, research or an upgrade.
bool produce(World& world, Body& building);
/// Construction.
bool rise(World& world, Body& building);

/// Gives up what a building is making, or the building if it is unfinished, for a refund.
void cancel(World& world, Body& building);

}  // namespace jalad::simulator
