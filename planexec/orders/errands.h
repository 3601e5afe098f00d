#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to patrol or repair, to move to a site, or to hold where the units are.
/// Whoever of its group is free goes, and with
/// nobody free or nothing to repair it is done. Moving and repairing last until the group is idle.
void update_errand(Turn& turn, Node& node);

std::optional<game::Tile> place_of_errand(const Turn& turn, const behaviors::Action& action);

}  // namespace jalad::planexec
