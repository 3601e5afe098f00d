#pragma once

#include <optional>
#include <vector>

#include "game/survey.h"

namespace jalad::opponents {

/// Where a scripted player builds: halls by a mine, mills by the forest, towers and barracks toward
/// the enemy, and the rest near home.
std::optional<game::Tile> place_building(const game::View& view, game::TypeId type,
                                         const std::vector<game::Box>& taken);

}  // namespace jalad::opponents
