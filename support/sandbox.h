#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "support/json.h"

namespace jalad::support {

struct SandboxLimits {
  std::size_t memory_bytes = std::size_t{128} << 20;
  long instructions = 50'000'000;
};

/// Gives a script the text of a file that it names, or nothing to refuse it.
using FileReader = std::function<std::optional<std::string>(const std::string& name)>;

/// Runs one of Jalad's scripts in Lua 5.1 without access to files or the system, and gives what it
/// returns. The script has the base, table, string and math libraries, `arguments` as `...`, and
/// `compile(name)`, which returns the file that `reader` gives for that name as a function, or nil.
/// A Lua error or a passed limit throws InputError.
Json run_sandboxed(const Path& script, const std::vector<std::string>& arguments,
                   const FileReader& reader, const SandboxLimits& limits = {});

/// Answers a script's `ask(question, ...)`. An exception becomes a Lua error.
using Oracle = std::function<Json(const Json::Array& question)>;

/// A script as above that returns a function, which can then be called again and again. Each call
/// has the limits anew. One thread at a time can use it.
class Script {
 public:
  Script(const Path& script, FileReader reader, const SandboxLimits& limits);

  /// A Lua error or a passed limit throws InputError.
  Json call(const Json::Array& arguments, const Oracle& oracle);

 private:
  struct Machine;
  std::shared_ptr<Machine> machine_;
};

}  // namespace jalad::support

// Their names in release 1.
namespace jalad::wargus_files {
using support::FileReader;
using support::Oracle;
using support::run_sandboxed;
using support::SandboxLimits;
using support::Script;
}  // namespace jalad::wargus_files
