#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

/// Hands a legal order to one of its actors, who takes it up after the present step or blow.
void give(World& world, Body& body, const game::Order& order);

/// Lets a unit that has woken do the next thing, and puts it back to sleep.
void act(World& world, Movement& movement, Body& body);

/// Fills in what the engine shows of a unit's task.
void show_task(const World& world, const Body& body, game::Unit& unit);

}  // namespace jalad::simulator
