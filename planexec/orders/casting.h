#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to cast or to auto-cast, which stands until it is cancelled. It raises goals
/// for the spell's research and for a caster.
void update_cast(Turn& turn, Node& node);

}  // namespace jalad::planexec
