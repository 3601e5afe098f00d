#pragma once

#include <string>
#include <vector>

#include "behaviors/syntax.h"
#include "behaviors/vocabulary.h"

namespace jalad::behaviors {

/// A sentence for each part of a behavior that is valid, but is unlikely to do what was meant.
std::vector<std::string> warnings(const Behavior& behavior, const Vocabulary& vocabulary);
/// Likewise for all its goals and behaviors.
std::vector<std::string> warnings(const Library& library, const Vocabulary& vocabulary);
/// Likewise for what only the text shows, since reading it keeps one of two measures.
std::vector<std::string> warnings(const Syntax& file, const std::string& source);

}  // namespace jalad::behaviors
