#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to move, patrol, hold or repair. Whoever of its group is free goes, and with
/// nobody free or nothing to repair it is done. Moving and repairing last until the group is idle.
void update_errand(Turn& turn, Node& node);

}  // namespace jalad::planexec
