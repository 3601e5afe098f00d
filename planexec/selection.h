#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Retrieves the best behavior for an open goal, adapts it, and puts it below the goal in place of
/// the last. Where no case will do, the rules may supply one. False if there is none.
bool expand(Turn& turn, Node& goal);

/// When a new phase of the game begins, retrieves for the root again. If the episodes of that phase
/// favor another behavior, it cancels the present one and takes that.
void reconsider(Turn& turn, Node& root);

}  // namespace jalad::planexec
