#pragma once

#include <string>

#include "game/view.h"
#include "traces/trace.h"

namespace jalad::bench {

struct Verdict {
  bool imitated = false;
  std::string figures;
};

/// Whether a game shows the signs of a strategy. They are read from its states and orders, by none
/// of the code that learns or compares games.
Verdict judge(const std::string& strategy, const traces::Trace& trace, const game::Rules& rules);

}  // namespace jalad::bench
