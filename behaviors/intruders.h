#pragma once

#include "game/view.h"

namespace jalad::behaviors {

/// Whatever of the enemy's does harm in our base: the soldiers that are a threat, the workers that
/// are striking at something of ours there, and any building that it has put there.
game::Units intruders(const game::View& view);

}  // namespace jalad::behaviors
