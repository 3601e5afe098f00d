#pragma once

#include <functional>
#include <string>

#include "behaviors/vocabulary.h"

namespace jalad::compiler {

/// Writes conditions and counts as Lua that asks data/script/sensors.lua.
struct Formulas {
  const game::Rules& rules;
  /// Is told, in a sentence, of what cannot be asked in a script.
  std::function<void(const std::string&)> leave_out;

  /// A function of `now`.
  [[nodiscard]] std::string condition(const behaviors::Condition& condition) const;
  /// A number, or a function of `now`.
  [[nodiscard]] std::string count(const behaviors::Term& term) const;
  /// The word by which a script knows a role, a type or a class.
  [[nodiscard]] std::string units(const std::string& word) const;

 private:
  [[nodiscard]] std::string value(const behaviors::Term& term) const;
  [[nodiscard]] std::string value(const behaviors::Call& call) const;
};

}  // namespace jalad::compiler
