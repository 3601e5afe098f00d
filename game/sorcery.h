#pragma once

// What can be cast, and what a cast is worth by what the rules say that it does.

#include <optional>
#include <string>
#include <vector>

#include "game/view.h"

namespace jalad::game {

/// Whether a player has all the research that a spell needs.
bool has_learned(const Spell& spell, const PlayerState& player, const Rules& rules);
/// Whether our units of a type can cast a spell, mana aside.
bool knows_spell(const View& view, const Type& caster, const std::string& spell);
/// Whether a spell that is cast on a unit can be cast on this one.
bool takes_hold(const Magic& magic, const Unit& target, const Rules& rules);

/// The cast within range that does the most for its mana, if any is worth it. A caster that knows
/// one of the `favored` spells keeps its mana for those. The `earlier` casts of the beat are not
/// repeated.
std::optional<Order> best_cast(const View& view, const Unit& caster,
                               const std::vector<std::string>& favored,
                               const std::vector<Order>& earlier);

/// For how long a caster should be given no other order.
Cycle casting_time(const Type& caster);

}  // namespace jalad::game
