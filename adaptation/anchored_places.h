#pragma once

#include "game/place.h"
#include "game/survey.h"
#include "support/random.h"

namespace jalad::adaptation {

/// The good site for a building that is nearest to a place, and about as far from its anchor. None
/// if there is no such site nearby that a builder can walk to.
std::optional<game::Tile> site_at(const game::Place& place, game::TypeId building,
                                  const game::Survey& survey, const game::View& view,
                                  support::Random& random);

/// The site for the next building of a wall across a place. It touches the wall so far, and closes
/// as much of the way as it can. It always leaves a gate, and cuts no ground off, so once only the
/// gate is left the wall grows thicker.
std::optional<game::Tile> site_across(const game::Place& place, game::TypeId building,
                                      const game::Survey& survey, const game::View& view);

}  // namespace jalad::adaptation
