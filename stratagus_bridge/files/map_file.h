#pragma once

#include <map>
#include <mutex>

#include "game/state.h"
#include "support/files.h"
#include "support/json.h"

namespace jalad::wargus_files {

using support::get;

struct MapFile {
  game::State start;                  ///< Before the first cycle, with every slot that has units.
  bool has_triggers = false;          ///< Scripted events, which triggers.h runs.
  std::vector<std::string> left_out;  ///< The calls and the like that `start` does not reflect.
  bool changes_rules = false;         ///< Some of those change what units cost or can do.
  std::vector<std::string> unconverted;  ///< What a .pud has that neither engine takes.
  std::vector<game::Tile> starts;  ///< The start places of those slots, in no order of theirs.

  static constexpr std::tuple released{&MapFile::start, &MapFile::has_triggers};
};

/// `presentation` is the map's .smp or .pud file, plain or gzipped. The map's Lua runs in the
/// sandbox. Errors throw InputError.
MapFile read_map(const support::Path& presentation, const game::Rules& rules);

/// Runs a map's Lua once for as long as its files stay the same. It is for one set of rules.
/// Threads can share one.
class MapCache {
 public:
  /// As read_map().
  MapFile read(const support::Path& presentation, const game::Rules& rules);
  /// With only some slots open. The units of the others are not made, and push no unit aside.
  MapFile read(const support::Path& presentation, const game::Rules& rules,
               const std::vector<int>& slots);
  /// For Stratagus, which can play maps that Jalad cannot read. Only Lua that passes the sandbox's
  /// limits throws, since the engine would hang on it.
  std::optional<MapFile> read_if_possible(const support::Path& presentation,
                                          const game::Rules& rules);

 private:
  std::mutex mutex_;
  std::map<std::string, MapFile> known_;  // By the hash of the files, and the slots.
  // What the last map's Lua gave, since a map is asked for with one set of slots after another.
  std::string last_hash_;
  support::Json last_description_;
};

/// Writes a state's terrain, stocks and units as a map that both engines play: the .smp file that
/// is named, and a .sms file beside it.
void write_map(const support::Path& presentation, const game::State& state,
               const game::Rules& rules);

}  // namespace jalad::wargus_files
