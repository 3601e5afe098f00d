#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to harvest oil that still lacks tankers at work. It raises goals for them, for
/// a platform and for a shipyard.
void update_hauling(Turn& turn, Node& node);

/// Sends each idle tanker to a platform, if we have one.
void send_tankers(Turn& turn, Node& node);

}  // namespace jalad::planexec
