#pragma once

#include <string>
#include <string_view>

#include "behaviors/behavior.h"
#include "behaviors/vocabulary.h"
#include "support/files.h"

namespace jalad::behaviors {

/// Reads goals and behaviors in their text form, and adds the goals to the vocabulary.
/// Errors throw InputError as "<source>:<line>:<column>: <cause>".
Library parse_library(std::string_view text, const std::string& source, Vocabulary& vocabulary);
Library read_library(const support::Path& path, Vocabulary& vocabulary);

/// Reads one goal with its arguments, such as a label in a demonstration.
Call parse_goal(std::string_view text, const std::string& source, const Vocabulary& vocabulary);

}  // namespace jalad::behaviors
