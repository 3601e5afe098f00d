#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

// One action of a worker at each of its tasks. Each returns false once the task is over.

bool gather(World& world, Movement& movement, Body& worker);
bool deliver(World& world, Movement& movement, Body& worker);
bool build(World& world, Movement& movement, Body& worker);
bool repair(World& world, Movement& movement, Body& worker);

}  // namespace jalad::simulator
