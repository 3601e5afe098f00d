#pragma once

#include <map>
#include <vector>

#include "arena/opponents/bdi.h"
#include "arena/opponents/hands.h"

namespace jalad::opponents {

// One strategy, written three ways after Bartish and Thevathayan. bench/study.sh compares them.
//
// The study adds one behavior to each: a worker escapes from danger. Its lines are marked in the
// three files, so that defining BEFORE_ESCAPE gives each as it was without.

/// Each unit is a state machine.
struct RushByMachines {
  Works works;
  std::map<game::UnitId, int> states;

  std::vector<game::Command> act(const game::View& view);
  void saved(auto&& keep) {
    keep("works", works);
    keep("states", states);
  }
};

/// Each unit is a BDI agent.
struct RushByAgents {
  Works works;
  std::map<game::UnitId, Mind> minds;

  std::vector<game::Command> act(const game::View& view);
  void saved(auto&& keep) {
    keep("works", works);
    keep("minds", minds);
  }
};

/// Each unit is a state machine without transitions, and one agent sets the states of them all.
struct RushByHybrid {
  Works works;
  Mind mind;
  std::map<game::UnitId, int> states;

  std::vector<game::Command> act(const game::View& view);
  void saved(auto&& keep) {
    keep("works", works);
    keep("mind", mind);
    keep("states", states);
  }
};

}  // namespace jalad::opponents
