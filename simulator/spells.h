#pragma once

#include "simulator/movement.h"

namespace jalad::simulator {

/// The index of a spell among the rules' spells. Nothing if the rules do not say what it does.
std::optional<int> spell_number(const game::Rules& rules, const std::string& name);

/// Closes in on the target of a body's spell, and casts it. False once the task is over.
bool cast(World& world, Movement& movement, Body& caster);
/// Casts one of the spells that a body has on auto-cast, if it has a target for one in range.
bool cast_unasked(World& world, Body& caster);

/// Lets the spells that are due take effect. It is called each cycle.
void work_spells(World& world);
/// Gives casters their mana, and ends the charms and the raised dead whose time is up. It is called
/// at the end of each beat.
void age_spells(World& world);

}  // namespace jalad::simulator
