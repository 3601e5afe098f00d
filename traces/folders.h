#pragma once

#include <vector>

#include "support/files.h"

namespace jalad::traces {

/// The given files, and in the given folders and below them, in order of name, the traces and with
/// `replays` the native logs. Throws InputError for a folder that has none.
std::vector<support::Path> find_games(const std::vector<support::Path>& paths,
                                      bool replays = false);

/// Whether a file is a trace, by its name. A tournament's journal is in JSON Lines too, and is
/// none.
bool is_trace(const support::Path& file);

/// Whether a file is a native log, by its name.
bool is_replay(const support::Path& file);

}  // namespace jalad::traces
