#pragma once

#include "cli/command_line.h"

// NOLINTNEXTLINE(readability-identifier-naming): CLI11 gives the name.
namespace CLI {
class App;
}

namespace jalad::cli {

/// Adds every command and option to `app`. Parsing then fills in `invocation`.
void define_commands(CLI::App& app, Invocation& invocation);

}  // namespace jalad::cli
