#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Retrieves the best behavior for an open goal, adapts it, and puts it below the goal in place of
/// the last. Where no case will do, the rules may supply one. False if there is none.
bool expand(Turn& turn, Node& goal);

}  // namespace jalad::planexec
