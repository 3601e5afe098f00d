#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Ships do not get out of one another's way by themselves. An idle one that lies by a depot, or by
/// one that is stuck, goes to open water, and a tanker that is stuck backs off.
void clear_the_channels(Turn& turn);

}  // namespace jalad::planexec
