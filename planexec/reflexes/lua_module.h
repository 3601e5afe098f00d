#pragma once

#include <optional>
#include <string>

#include "behaviors/vocabulary.h"
#include "planexec/reflexes/moment.h"
#include "planexec/reflexes/posh.h"
#include "support/sandbox.h"

namespace jalad::reflexes {

/// An author's senses and acts in sandboxed Lua, as docs/reflexes.md describes them. It is a value:
/// all that lasts is the memory, and a copy starts an interpreter of its own.
class LuaModule {
 public:
  struct Source {
    std::string name;
    std::string code;
  };

  LuaModule() = default;
  LuaModule(const LuaModule& other) : memory_(other.memory_) {}
  LuaModule& operator=(const LuaModule& other);

  /// These throw InputError, with the file and line, if the script fails or passes a limit.
  static Repertoire list(const Source& source);
  /// `kind` is "senses" or "acts". Only an act can give orders.
  std::variant<double, std::string> call(const Source& source, const std::string& kind,
                                         const std::string& name,
                                         const behaviors::Vocabulary& vocabulary, Moment& now);
  /// Likewise with arguments, none of which stands for a variable.
  std::variant<double, std::string> call_with(const Source& source, const std::string& kind,
                                              const std::string& name, const Arguments& arguments,
                                              const behaviors::Vocabulary& vocabulary, Moment& now);

  void saved(auto&& keep) { keep("memory", memory_); }

 private:
  std::string memory_ = "[]";  // As JSON.
  std::optional<support::Script> script_;
};

}  // namespace jalad::reflexes
