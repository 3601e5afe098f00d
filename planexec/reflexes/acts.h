#pragma once

#include <map>
#include <optional>

#include "planexec/reflexes/moment.h"

namespace jalad::reflexes {

// The bundled acts, in modules that each have their own memory. An act is true if it did anything.

/// Labor.
struct Chores {
  std::map<game::UnitId, game::Cycle> idle_since;
  std::map<game::UnitId, game::UnitId> repairing;

  /// Sends the workers that the plan has left idle to gather what is `wanted`, or else what there
  /// is less of.
  bool work(Moment& now, std::optional<game::Resource> wanted = {});
  /// Sends a few workers to the buildings that are badly damaged and out of danger.
  bool repair(Moment& now);

  void saved(auto&& keep) {
    keep("idle_since", idle_since);
    keep("repairing", repairing);
  }
};

/// Danger.
struct Alarm {
  std::map<game::UnitId, game::Tile> refuges;
  std::vector<game::UnitId> militia;

  /// Takes the workers that are being attacked out of reach.
  bool flee(Moment& now);
  /// Sends the idle soldiers that the plan has no task for at those who threaten our buildings.
  bool answer(Moment& now);
  /// Sends the workers near by at them too, if that turns a lost fight into a won one.
  bool rally(Moment& now);

  void saved(auto&& keep) {
    keep("refuges", refuges);
    keep("militia", militia);
  }
};

}  // namespace jalad::reflexes
