#pragma once

#include <optional>

#include "game/view.h"

namespace jalad::game {

/// Whether there is a platform of ours or a free patch, in a sea where we have or could build a
/// shipyard. View::oil_within_reach() remembers the answer.
bool can_gather_oil(const View& view);

/// Our tankers that are cut off from all our depots, as a map's can be.
int stranded_tankers(const View& view);

/// An order for a tanker to haul from the finished platform that is nearest to a depot, if any.
std::optional<Order> haul_order(const View& view, const Unit& tanker);

/// The corner of the free patch that is best for a platform: near a depot, and far from harm.
std::optional<Tile> best_patch(const View& view, const std::vector<Box>& taken);

}  // namespace jalad::game
