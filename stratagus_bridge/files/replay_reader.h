#pragma once

#include "stratagus_bridge/files/replay_log.h"
#include "support/files.h"

namespace jalad::wargus_files {

/// A native replay as data.
struct Replay {
  support::Path file;
  LogHeader header;
  std::vector<LogEntry> entries;  ///< In order of cycle.
  bool cut_off = false;           ///< Its last line was not whole, and is left out.
};

/// Reads a log, plain or gzipped. Errors throw InputError, naming the file and line.
Replay read_replay(const support::Path& file);

/// The map that a replay names: beside the log, and then in the data folder.
support::Path find_map(const Replay& replay, const support::Path& wargus_data);

}  // namespace jalad::wargus_files
