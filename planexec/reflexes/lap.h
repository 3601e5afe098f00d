#pragma once

#include <string>

#include "planexec/reflexes/plan.h"

namespace jalad::reflexes {

/// Reads a .lap file's text, as ABODE, pyPOSH and Pogamut have it. Its senses and acts are not
/// looked up. Errors throw InputError as "<source>:<line>:<column>: <cause>".
Plan parse_plan(std::string_view text, const std::string& source);

/// Reads one drive, such as `(flee (trigger (endangered-worker)) flee (hz 2))`.
Element parse_drive(std::string_view text, const std::string& source);

}  // namespace jalad::reflexes
