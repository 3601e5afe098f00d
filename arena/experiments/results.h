#pragma once

#include <string>

#include "arena/experiments/journal.h"

namespace jalad::arena {

/// What came of an experiment, in each form. Draws and errors count as not won.
struct Results {
  support::Json json;
  std::string csv;   ///< A line for each game.
  std::string text;  ///< Tables for people.

  /// As results.json and results.csv.
  void write(const support::Path& folder) const;
};

/// Counts the rows by configuration, map and opponent, and compares each configuration with the
/// first on the games that both have played.
Results summarize(const Experiment& experiment, const Rows& rows);

}  // namespace jalad::arena
