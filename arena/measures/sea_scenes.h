#pragma once

#include "arena/measures/scene.h"

namespace jalad::arena {

/// Sailing, making ships and shore buildings, hauling oil and ferrying.
TimedScenes sea_scenes();

}  // namespace jalad::arena
