#pragma once

#include "planexec/turn.h"

// Whom the main attack goes for when there are several enemies, and when, if there are twins.
namespace jalad::planexec {

/// Whether a wave that could set out is to wait for the twins' waves. It is asked each beat.
bool waits_for_twins(Turn& turn, const Node& node);

/// Points this beat's attacks at one enemy. That is the one which a twin chose first, or else the
/// nearest, where a strong army counts as a long way. It keeps to that one while it has a building.
void direct_attacks(Turn& turn);

Notice notice_of(const Plan& plan, int slot);

}  // namespace jalad::planexec
