#pragma once

// Whom a unit attacks when it is left to choose, as Stratagus's "simplified" targeting has it.

#include "simulator/world.h"

namespace jalad::simulator {

/// Whether `target` is within the range of the body's weapon, and not too near for it.
bool in_range(const World& world, const Body& body, const Body& target);

/// The best enemy that the body reacts to, if any. With `stay`, only those in range count.
const Body* best_target(const World& world, const Body& body, bool stay);

/// Whom a body that is attacking on its way turns to: its victim, a better one, its aggressor, or
/// nobody.
const Body* reconsider(const World& world, const Body& body);

}  // namespace jalad::simulator
