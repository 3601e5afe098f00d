#pragma once

#include "planexec/turn.h"

// How an attack under fog finds what it has lost sight of.
namespace jalad::planexec {

/// Whether an attack on the whole map has targets, none of which can be put on the map.
bool must_search(const Turn& turn, const Node& node, const game::Units& targets);

/// While that is so, it splits the attack into parties and sends each to the nearest ground that
/// has not been searched. It calls them off when a target shows.
void search_the_land(Turn& turn, Node& node, const game::Units& targets);

}  // namespace jalad::planexec
