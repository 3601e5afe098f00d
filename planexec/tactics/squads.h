#pragma once

#include <vector>

#include "behaviors/mission.h"
#include "planexec/tactics/squad.h"
#include "traces/event.h"

namespace jalad::tactics {

/// The top layer of tactics. It gives each mission to a squad, merges the squads of one task that
/// meet, and lets each think when that is due. When a mission ends, its units that are far afield
/// come home.
struct Squads {
  std::vector<Squad> all;  ///< The oldest first.

  /// Each command carries its mission's node. `events`, if given, gets the changes of state.
  std::vector<game::Command> act(const game::View& view,
                                 const std::vector<behaviors::Mission>& missions,
                                 const TacticsConfig& config, traces::Events* events = nullptr);

  void saved(auto&& keep) { keep("all", all); }
};

}  // namespace jalad::tactics
