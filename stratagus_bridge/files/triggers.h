#pragma once

#include "game/state.h"
#include "stratagus_bridge/files/map_script.h"

namespace jalad::wargus_files {

/// A map's triggers, for an engine that has none of its own. They can end the game, but not change
/// it. The rules must outlive this.
class Triggers {
 public:
  /// They speak to the player in `slot`.
  Triggers(const support::Path& map, const game::Rules& rules, int slot)
      : script_(map), rules_(rules), slot_(slot) {}

  struct Outcome {
    std::optional<game::Result> verdict;
    std::vector<std::string> left_out;  ///< What they tried to do besides. Each is named once.

    void fields(auto&& visit) {
      visit("verdict", verdict);
      visit("left_out", left_out);
    }
  };

  /// Tries each once.
  Outcome run(const game::State& state);

 private:
  MapScript script_;
  const game::Rules& rules_;
  int slot_;
  bool stopped_ = false;
};

}  // namespace jalad::wargus_files
