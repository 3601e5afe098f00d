#pragma once

#include <vector>

#include "game/state.h"
#include "game/tile_set.h"

// What a player can see of one moment, by the rules of Wargus's fog of war.
namespace jalad::game {

/// Whose sight a player has. A stock AI sees through fog.
enum class Eyes { team, own, all };
constexpr auto names(Eyes /*tag*/) { return std::array{"team", "own", "all"}; }

/// The tiles that are within the sight of a player's units, or of its team's.
TileSet tiles_in_sight(const State& state, const Rules& rules, int slot, Eyes eyes = Eyes::team);

struct Sight {
  TileSet tiles;
  /// In order of id: the team's units, and the others that show on those tiles. Of any but the
  /// player's own it has only what the screen gives away: not what a building makes, a caster's
  /// mana, or a target other than the one that is being struck.
  std::vector<Unit> units;
};

Sight observe(const State& state, const Rules& rules, int slot, Eyes eyes = Eyes::team);

/// Those of its units that are not the team's, in order.
std::vector<UnitId> sighted(const State& state, const Rules& rules, int slot, Eyes eyes);

}  // namespace jalad::game
