#pragma once

#include <optional>

#include "cli/options.h"

namespace jalad::cli {

using Action = Outcome (*)(const Options&);

struct Invocation {
  Action action = nullptr;
  Options options;
};

struct OptionHelp {
  std::vector<std::string> names;  ///< With their dashes. A positional has one name, without.
  std::string value;               ///< Empty for a flag.
  std::string text;
};

struct CommandHelp {
  std::string name;  ///< Such as "cases import". Empty for the program itself.
  std::string text;
  std::vector<std::string> commands;  ///< The words that can follow.
  std::vector<OptionHelp> options;
};

/// The program and then every command, as --help has them.
std::vector<CommandHelp> describe_commands();

/// Nothing if it only asked for help or the version, which is then printed. Throws InputError.
std::optional<Invocation> parse(int argc, const char* const* argv);

}  // namespace jalad::cli
