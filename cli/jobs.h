#pragma once

// What `experiment` and `train` share to run on many machines.

#include "cli/options.h"

namespace jalad::cli {

/// A line for each part that `--split` asks for: this program, `command`, the part, and `more`.
Outcome jobs_for(const std::string& command, const std::string& more, const Options& options);

Outcome part_played(const Options& options);

}  // namespace jalad::cli
