#pragma once

#include <optional>

#include "game/view.h"

namespace jalad::game {

/// Whether there is a platform of ours or a free patch, in a sea where we have or could build a
/// shipyard. View::oil_within_reach() remembers the answer.
bool can_gather_oil(const View& view);

/// Our platforms, finished or not, and the free patches, that a tanker can sail to.
Units oil_wells_for(const View& view, const Unit& tanker);

/// An order for a tanker to haul from the finished platform that is nearest to a depot, if any.
std::optional<Order> haul_order(const View& view, const Unit& tanker);

/// The corner of the free patch that is best for a platform: near a depot, and far from harm.
std::optional<Tile> best_patch(const View& view, const std::vector<Box>& taken);

}  // namespace jalad::game
