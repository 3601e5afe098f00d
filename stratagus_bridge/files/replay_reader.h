#pragma once

#include "stratagus_bridge/files/replay_log.h"
#include "support/files.h"

namespace jalad::wargus_files {

using support::get;

/// A native replay as data.
struct Replay {
  support::Path file;
  LogHeader header;
  std::vector<LogEntry> entries;  ///< In order of cycle.
  bool cut_off = false;           ///< Its last line was not whole, and is left out.
  /// Where the game was loaded. Its cycles then begin anew, and it is not known when it had been
  /// saved. So those of `entries` count on from the order before, whose cycle is listed here.
  std::vector<game::Cycle> loads;
  std::optional<game::Cycle> saved_at;  ///< If it comes from a saved game.

  static constexpr std::tuple released{&Replay::file, &Replay::header, &Replay::entries,
                                       &Replay::cut_off};
};

/// A log's limits. The engine's time for reading a log grows with the square of its entries.
constexpr std::size_t most_log_entries = 200'000;
constexpr game::Cycle longest_log = std::chrono::hours(5);

/// Reads a log, or the log in a saved game, plain or gzipped. Errors throw InputError, naming the
/// file and line.
Replay read_replay(const support::Path& file);

/// The map that a replay names: beside the log, and then in the data folder.
support::Path find_map(const Replay& replay, const support::Path& wargus_data);

}  // namespace jalad::wargus_files
