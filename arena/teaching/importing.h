#pragma once

#include <optional>

#include "arena/match/match.h"
#include "stratagus_bridge/session.h"

namespace jalad::arena {

using support::get;

struct ImportOptions {
  std::optional<int> slot;  ///< Whom to learn from. Without it, whoever recorded the game.
  game::Cycle max_cycles{game::largest_number};
  /// Where the game is known to have been left. A log does not say.
  std::optional<game::Cycle> left_at;
  std::string map;          ///< In place of the one that the log names.
  bool only_exact = false;  ///< A log that cannot be played back exactly throws InputError.
  bool fog_first = false;   ///< The game is known to have had fog, whatever else its log says.

  static constexpr std::tuple released{&ImportOptions::slot, &ImportOptions::max_cycles,
                                       &ImportOptions::left_at};
};

struct Imported {
  traces::Trace trace;
  int orders = 0;         ///< Of the slot: its entries in the log, or those that were inferred.
  bool inferred = false;  ///< A computer played the slot, so the log has none of its orders.
  bool cut_off = false;   ///< The log's last line was not whole.
  int ran = 0;            ///< Of `orders`. In an exact import, all did.
  std::optional<std::string> inexact;  ///< Why the trace is not the very game that was logged.
  std::vector<std::string> warnings;

  static constexpr std::tuple released{&Imported::trace, &Imported::orders, &Imported::inferred,
                                       &Imported::cut_off};
};

/// Makes a demonstration of a native replay or a saved game, by playing its log back on Stratagus.
/// That is exact if every entry runs, even those after the demonstration's end. Otherwise the log
/// is re-enacted, as stratagus_bridge/reenactment.h describes.
Imported import_replay(const support::Path& log, const stratagus_bridge::Installation& installation,
                       const game::Rules& rules, const ImportOptions& options = {});

}  // namespace jalad::arena
