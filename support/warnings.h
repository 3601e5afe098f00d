#pragma once

#include <string>

namespace jalad::support {

/// Prints a warning on standard error, unless this run has already printed one about `subject`.
void warn_once(const std::string& subject, const std::string& warning);

}  // namespace jalad::support
