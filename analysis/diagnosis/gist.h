#pragma once

#include <string>

#include "behaviors/behavior.h"

namespace jalad::diagnosis {

/// A behavior's text without what makes no difference to play: the order of parallel steps, blocks
/// that only hold one another, and names that nothing uses.
std::string gist(behaviors::Behavior behavior);

}  // namespace jalad::diagnosis
