#pragma once

#include <array>
#include <string>
#include <vector>

#include "casebase/snapshot.h"
#include "support/files.h"
#include "support/released_members.h"

namespace jalad::arena {

using support::get;

/// One player of a game that was stopped.
struct SavedPlayer {
  std::string state;  ///< Empty for a stock AI.
  std::string cases;  ///< An agent's, as text.
  std::vector<int> versions;

  void keep_cases(const casebase::Snapshot& snapshot);
  [[nodiscard]] casebase::Snapshot snapshot(const game::Rules& rules) const;

  void saved(auto&& keep) {
    keep("state", state);
    keep("cases", cases);
    keep("versions", versions);
  }
};

/// A game between two beats, with all that is needed to play on.
struct Checkpoint {
  std::string engine;  ///< As --engine names it.
  std::string map;     ///< The path that it was found at. Only Stratagus needs the map again.
  std::string rules;   ///< As JSON.
  std::string config;  ///< As JSON.
  std::string trace;   ///< The beats so far. Its header has the players and the seed.
  std::string world;   ///< From Engine::save(). Without it, the trace's orders are given again.
  std::array<SavedPlayer, 2> players;
  std::vector<SavedPlayer> others;  ///< Of a game of more than two.
  std::vector<std::vector<int>> teams;

  static constexpr std::tuple released{&Checkpoint::engine, &Checkpoint::map,   &Checkpoint::rules,
                                       &Checkpoint::config, &Checkpoint::trace, &Checkpoint::world,
                                       &Checkpoint::players};

  /// Verifies the version and the checksum before anything is loaded.
  static Checkpoint read(const support::Path& path);
  void write(const support::Path& path) const;

  [[nodiscard]] game::Rules load_rules() const;

  void saved(auto&& keep) {
    keep("engine", engine);
    keep("map", map);
    keep("rules", rules);
    keep("config", config);
    keep("trace", trace);
    keep("world", world);
    keep("players", players);
    keep("others", others);
    keep("teams", teams);
  }
};

}  // namespace jalad::arena
