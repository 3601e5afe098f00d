#pragma once

#include "learning/deeds.h"

namespace jalad::learning {

/// Gives a place to each building that was part of a wall, stood away from the base, guarded a mine
/// or choke point, or settled by another mine than the nearest. A site describes the others.
void find_places(std::vector<Deed>& deeds, const Demonstration& demonstration);

}  // namespace jalad::learning
