#pragma once

// What orders/ferrying.h works with.

#include <optional>
#include <vector>

#include "game/crossing.h"
#include "planexec/watch.h"

namespace jalad::planexec {

/// Land units that are to be taken over the water. It is asked for anew each beat.
struct Passage {
  int node = 0;
  std::vector<game::UnitId> units;
  game::Tile destination;
  int ferries = 1;  ///< The transports that are to sail together.
  int escort = 0;
};

/// One transport's part in a voyage.
struct Trip {
  game::UnitId ship{};
  std::vector<game::UnitId> passengers;
  game::Pier pier;  ///< Where they get on, and then where they get off.

  void saved(auto&& keep) {
    keep("ship", ship);
    keep("passengers", passengers);
    keep("pier", pier);
  }
};

/// A crossing that is under way. It outlasts the node that asked for it.
struct Voyage {
  int node = 0;
  int mission = 0;  ///< Of its escort.
  std::vector<Trip> trips;
  game::Tile destination;
  game::Tile port;  ///< The berth that the empty ships go back to.
  bool sailing = false;
  int guards_wanted = 0;
  std::vector<game::UnitId> guards;
  Watch watch;
  game::Cycle since{};  ///< When it last chose its piers.

  void saved(auto&& keep) {
    keep("node", node);
    keep("mission", mission);
    keep("trips", trips);
    keep("destination", destination);
    keep("port", port);
    keep("sailing", sailing);
    keep("guards_wanted", guards_wanted);
    keep("guards", guards);
    keep("watch", watch);
    keep("since", since);
  }
};

}  // namespace jalad::planexec
