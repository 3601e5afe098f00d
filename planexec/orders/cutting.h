#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to cut a way to the enemy, tree by tree.
void update_cut(Turn& turn, Node& node);

}  // namespace jalad::planexec
