#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Begins to look ahead for a goal that has no case. False if that is switched off, if a goal above
/// has been planned for, or if there is nothing to plan.
bool begin_thinking(Turn& turn, Node& goal);

/// Shares the work that is left in this beat among the goals that are being planned for. Each gets
/// its plan as its behavior when more search would not pay, or would make it miss its deadline.
void serve_thinking(Turn& turn);

}  // namespace jalad::planexec
