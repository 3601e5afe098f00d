#pragma once

#include "game/state.h"

namespace jalad::bench {

/// long-march, with so many units on each side: a fifth are workers, and `towers` are towers.
game::State crowded_map(const game::Rules& rules, int units, int towers);

}  // namespace jalad::bench
