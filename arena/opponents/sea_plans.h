#pragma once

// A commander's events and plans for oil, warships and landings.

#include "arena/opponents/commander.h"

namespace jalad::opponents {

bool has_a_shipyard(Beliefs& now);
/// Begins the projects that are due, and then sees to oil, transports and warships. The warships
/// sail once half of them are ready.
Outcome see_to_the_sea(Beliefs& now);

/// Whether its waves go by sea.
bool goes_by_sea(const Beliefs& now);
/// Ferries the attackers that stand on an island without enemies, and takes them out of `missions`.
void ferry_attackers(Beliefs& now, std::vector<behaviors::Mission>& missions);

}  // namespace jalad::opponents
