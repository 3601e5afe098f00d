#pragma once

#include <string>

#include "planexec/reflexes/plan.h"

namespace jalad::reflexes {

/// In the form that ABODE and pyPOSH read, or in Pogamut's if the plan has anything that only
/// Pogamut has. It parses back to an equal plan.
std::string to_text(const Plan& plan);
/// Without the parentheses around them all.
std::string to_text(const Senses& senses);
std::string to_text(const Span& span);
/// Without the parentheses around them.
std::string to_text(const Arguments& arguments);
/// With its arguments.
std::string to_text(const Name& call);

}  // namespace jalad::reflexes
