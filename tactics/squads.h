#pragma once

#include <map>
#include <vector>

#include "tactics/squad.h"

namespace jalad::tactics {

/// Keeps a squad for each mission. When a mission ends, its units that are far afield come home.
struct Squads {
  std::map<int, Squad> by_mission;

  /// Each command carries its mission's node.
  std::vector<game::Command> act(const game::View& view,
                                 const std::vector<behaviors::Mission>& missions,
                                 const TacticsConfig& config);

  void saved(auto&& keep) { keep(by_mission); }
};

}  // namespace jalad::tactics
