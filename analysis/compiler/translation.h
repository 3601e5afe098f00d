#pragma once

#include <string>
#include <vector>

#include "analysis/compiler/choice.h"
#include "analysis/compiler/lua_text.h"
#include "casebase/snapshot.h"

namespace jalad::compiler {

/// Expands a plan, and each goal that has a generator, down to orders. It adds what is lost to
/// `left_out`. Throws InputError if it takes too many steps.
LuaStep translate(const casebase::Snapshot& cases, const ChosenPlan& plan,
                  std::vector<std::string>& left_out);

}  // namespace jalad::compiler
