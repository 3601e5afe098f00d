#pragma once

#include <optional>

#include "arena/match/match.h"
#include "stratagus_bridge/session.h"

namespace jalad::arena {

struct ImportOptions {
  std::optional<int> slot;  ///< Whom to learn from. Without it, whoever recorded the game.
  game::Cycle max_cycles = usual_length;
  /// Where the game is known to have been left. A log does not say.
  std::optional<game::Cycle> left_at;
};

struct Imported {
  traces::Trace trace;
  int orders = 0;         ///< Of the slot: its entries in the log, or those that were inferred.
  bool inferred = false;  ///< A computer played the slot, so the log has none of its orders.
  bool cut_off = false;   ///< The log's last line was not whole.
};

/// Makes a demonstration of a native replay, by playing it back on Stratagus. Throws InputError
/// unless every entry ran, even those after the demonstration's end.
Imported import_replay(const support::Path& log, const stratagus_bridge::Installation& installation,
                       const game::Rules& rules, const ImportOptions& options = {});

}  // namespace jalad::arena
