#pragma once

#include <map>
#include <mutex>

#include "game/state.h"
#include "support/files.h"

namespace jalad::wargus_files {

struct MapFile {
  game::State start;          ///< Before the first cycle, with every slot that has units.
  bool has_triggers = false;  ///< Scripted events, which only the real engine runs.
};

/// `presentation` is the map's .smp file, plain or gzipped. The map's Lua runs in the sandbox.
/// Errors throw InputError.
MapFile read_map(const support::Path& presentation, const game::Rules& rules);

/// Runs a map's Lua once for as long as its two files stay the same. It is for one set of rules.
/// Threads can share one.
class MapCache {
 public:
  /// As read_map().
  MapFile read(const support::Path& presentation, const game::Rules& rules);

 private:
  std::mutex mutex_;
  std::map<std::string, MapFile> known_;  // By the two texts.
};

/// Writes a state's terrain, stocks and units as a map that both engines play: the .smp file that
/// is named, and a .sms file beside it.
void write_map(const support::Path& presentation, const game::State& state,
               const game::Rules& rules);

}  // namespace jalad::wargus_files
