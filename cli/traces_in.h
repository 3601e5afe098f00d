#pragma once

#include <functional>

#include "cli/options.h"

namespace jalad::cli {

/// What came of going through some traces.
struct Reading {
  int read = 0;
  std::vector<std::string> errors;

  /// With the errors added.
  [[nodiscard]] Outcome reported(Outcome outcome) const;
};

/// Visits the traces that the arguments name or hold, with a progress bar. A bad one in a folder is
/// passed over. It throws for one that is named, or if all are bad.
Reading read_each(const Options& options, const std::function<void(const support::Path&)>& visit);

}  // namespace jalad::cli
