#pragma once

#include <string>

#include "analysis/compiler/compiler.h"

namespace jalad::compiler {

/// The Lua table `rules`: the roles, the tech tree and the settings that a script goes by. It asks
/// the game itself for prices and strengths, which a map can change.
std::string rule_tables(const game::Rules& rules, const Request& request);

}  // namespace jalad::compiler
