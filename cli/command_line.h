#pragma once

#include <optional>

#include "cli/options.h"

namespace jalad::cli {

using Action = Outcome (*)(const Options&);

struct Invocation {
  Action action = nullptr;
  Options options;
};

/// Nothing if it only asked for help or the version, which is then printed. Throws InputError.
std::optional<Invocation> parse(int argc, const char* const* argv);

}  // namespace jalad::cli
