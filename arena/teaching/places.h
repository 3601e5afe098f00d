#pragma once

#include "behaviors/behavior.h"
#include "game/state.h"
#include "support/json.h"

// What `jalad map --terrain` and the IDE show of a map. docs/places.md lists the keys.
namespace jalad::arena {

/// Its regions, choke points and islands, and each player's way to the enemy and anchors.
support::Json terrain_report(const game::State& start, const game::Rules& rules);

/// Where the steps of some behaviors would build and go, at the start of a game.
support::Json::Array places_report(const std::vector<behaviors::Behavior>& behaviors,
                                   const game::View& view);

}  // namespace jalad::arena
