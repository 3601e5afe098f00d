#pragma once

#include <vector>

#include "arena/arena.h"
#include "diagnosis/editing.h"

namespace jalad::arena {

/// A behavior of some cases after a remedy. Throws InputError if they lack it, or it no longer
/// fits.
behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy);

struct Supposition {
  support::Path trace;
  std::vector<diagnosis::Remedy> remedies;  ///< Each is tried by itself.
  game::Cycle from{};  ///< The game is resumed at the last beat not after this.
  std::string map;     ///< If the trace's name for it does not find it.
  int seeds = 8;
  int jobs = 1;
};

struct WhatIf {
  game::Cycle from{};
  std::vector<Report> unchanged;           ///< For each seed.
  std::vector<std::vector<Report>> fixed;  ///< For each remedy, and each seed.
};

/// Plays a trace's game again up to a cycle, and on from there with new seeds: as it was, and with
/// each remedy. The trace gives the engine and configuration, and `venue` the cases. Throws
/// InputError if those do not lead to the trace's state.
WhatIf what_if(const Supposition& supposition, const game::Rules& rules, Venue venue);

}  // namespace jalad::arena
