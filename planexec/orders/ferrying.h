#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Gives the beat's passages to the free transports, and advances the voyages that are under way.
/// The transports of one voyage lie at piers side by side, wait until all are loaded, and sail
/// together. Their escort is taken out of its other missions until they have unloaded.
void run_ferries(Turn& turn);

}  // namespace jalad::planexec
