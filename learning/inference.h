#pragma once

#include "traces/trace.h"

namespace jalad::learning {

/// Adds to a trace the orders that its own player must have given, as its states show them: to
/// build, train, upgrade, research, harvest, attack and move. Each goes in the last frame before
/// its effect shows. Work that was never finished is missed, except for buildings, and a soldier
/// that fights of its own accord counts as ordered to. Returns how many there are.
int infer_orders(traces::Trace& trace, const game::Rules& rules);
/// Likewise, but only for a trace that has no order of its own player.
void infer_missing_orders(traces::Trace& trace, const game::Rules& rules);

}  // namespace jalad::learning
