#pragma once

#include "arena/arena.h"

namespace jalad::arena {

/// Lets a person play an ordinary game against a stock AI, and imports the engine's log of it, so
/// that the trace has the very orders that were given. If that fails, the log is left beside the
/// trace.
Report record_natively(const Fixture& fixture, const game::Setup& setup,
                       const stratagus_bridge::Installation& installation,
                       const game::Rules& rules);

}  // namespace jalad::arena
