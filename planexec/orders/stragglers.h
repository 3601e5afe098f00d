#pragma once

// The end of a game in which what is left of the enemy is afloat, hidden, or on ground that no
// soldier can get to.

#include "planexec/turn.h"

namespace jalad::planexec {

/// The goal for the cheapest ships or flyers that could get at some of the targets, in a number to
/// outgun them. Nothing if this game has none.
std::optional<behaviors::Call> hunters_for(const Turn& turn, const game::Units& targets);

/// The free ships and flyers that can get at some of the targets.
game::Units free_hunters(const Turn& turn, const game::Units& targets);

/// While all the targets are hidden, sends each of an attack's squads that can fly or sail to one
/// berth after another. It calls them off when a target shows.
void search_the_sea(Turn& turn, Node& node, const game::Units& targets);

}  // namespace jalad::planexec
