#pragma once

#include <string>

#include "planexec/reflexes/plan.h"

namespace jalad::reflexes {

/// In the form that ABODE and pyPOSH read. It parses back to an equal plan.
std::string to_text(const Plan& plan);
/// Without the parentheses around them all.
std::string to_text(const Senses& senses);
std::string to_text(const Span& span);

}  // namespace jalad::reflexes
