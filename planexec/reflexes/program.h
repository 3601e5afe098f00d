#pragma once

#include <array>
#include <string>

#include "behaviors/vocabulary.h"
#include "planexec/reflexes/config.h"
#include "planexec/reflexes/lua_module.h"
#include "planexec/reflexes/posh.h"

namespace jalad::reflexes {

/// They come first in a repertoire.
enum class Act { work, repair, flee, answer, rally, succeed, fail };
constexpr auto names(Act /*tag*/) {
  return std::array{"work", "repair", "flee", "answer", "rally", "succeed", "fail"};
}
/// They follow the sensors in a repertoire.
inline constexpr std::array constant_senses{"fail", "succeed"};

/// The senses and acts that need no Lua. A sensor's argument follows a hyphen, as in
/// `count-worker`.
Repertoire standard_repertoire(const behaviors::Vocabulary& vocabulary);

/// A plan with its Lua, ready to run. It never changes, so players can share one.
struct Program {
  /// Errors throw InputError, with the line of `source` or of the Lua beside it.
  Program(const ReflexConfig& chosen, behaviors::Vocabulary words,
          const std::string& source = "reflexes.lap");

  /// A sentence for each part of the plan that is valid, but is unlikely to do what was meant.
  [[nodiscard]] std::vector<std::string> warnings(const std::string& source) const;

  ReflexConfig config;
  behaviors::Vocabulary vocabulary;
  LuaModule::Source lua;
  std::vector<behaviors::Call> sensors;  ///< For the first of the repertoire's senses.
  Repertoire repertoire;                 ///< The standard ones, and then those in Lua.
  Posh posh;
};

}  // namespace jalad::reflexes
