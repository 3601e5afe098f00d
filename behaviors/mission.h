#pragma once

#include <string>
#include <vector>

#include "game/basics.h"

namespace jalad::behaviors {

/// A fight that a planner or script hands to the tactics layer, listed anew each beat.
struct Mission {
  int id = 0;    ///< The same for as long as the mission lasts.
  int node = 0;  ///< The goal-tree node it serves, or 0.
  std::vector<game::UnitId> units;
  std::string targets;  ///< A class of enemies, asked for again whenever the target dies.

  void saved(auto&& keep) {
    keep("id", id);
    keep("node", node);
    keep("units", units);
    keep("targets", targets);
  }
};

}  // namespace jalad::behaviors
