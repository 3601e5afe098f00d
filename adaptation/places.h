#pragma once

#include <optional>

#include "game/survey.h"
#include "support/random.h"

namespace jalad::adaptation {

/// The good site for `building`, or without one the tile, whose surroundings best match `wanted`.
/// With nothing recorded, a building goes near home, and a hall near a mine.
std::optional<game::Tile> best_place(const std::optional<game::Surroundings>& wanted,
                                     std::optional<game::TypeId> building,
                                     const game::Survey& survey, const game::View& view,
                                     support::Random& random);

}  // namespace jalad::adaptation
