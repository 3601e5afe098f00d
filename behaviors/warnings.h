#pragma once

#include <string>
#include <vector>

#include "behaviors/vocabulary.h"

namespace jalad::behaviors {

/// A sentence for each part of a behavior that is valid, but is unlikely to do what was meant.
std::vector<std::string> warnings(const Behavior& behavior, const Vocabulary& vocabulary);

}  // namespace jalad::behaviors
