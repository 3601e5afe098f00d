#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Finds the gatherers that have stood on their way for a long time, as when two files meet in a
/// narrow place. Each strikes an enemy or critter beside it, or backs off to let our soldiers by,
/// or else steps back home if it carries nothing.
void clear_jams(Turn& turn);

}  // namespace jalad::planexec
