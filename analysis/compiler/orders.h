#pragma once

#include <optional>

#include "analysis/compiler/formulas.h"
#include "analysis/compiler/lua_text.h"

namespace jalad::compiler {

/// A step that is an order, without its name, cue and other clauses. Nothing if a script cannot
/// give that order. `formulas` is told of all that is lost.
std::optional<LuaStep> translate_order(const behaviors::Step& step, const Formulas& formulas);

/// The `with` of an attack or a group: each count, and then its class.
std::string group_of(const std::vector<behaviors::Share>& shares, const Formulas& formulas);

}  // namespace jalad::compiler
