#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/basics.h"
#include "support/released_members.h"

namespace jalad::behaviors {

using support::get;

/// What a squad is to do once it has gone by its route.
enum class Task { attack, move, hold, withdraw };
constexpr auto names(Task /*tag*/) { return std::array{"attack", "move", "hold", "withdraw"}; }

/// Where a squad is to go. Whoever gave the mission takes each tile off the route when the squad
/// has come there, and ends the mission when the squad is to leave.
struct Course {
  Task task = Task::attack;
  std::vector<game::Tile> route;
  std::optional<game::Tile> destination;  ///< Without one, an attack is on the whole map.
  int radius = 0;                         ///< Of an attack: its targets are this near to that.
  game::Tile heading;                     ///< That a squad faces while it holds.
  std::string prefers;                    ///< The class of targets that goes before the others.
  std::vector<std::string> spells;        ///< That the casters keep their mana for.
  std::optional<int> foe;  ///< Of several enemies, the slot whose units go before the others.

  bool operator==(const Course&) const = default;
  /// Whether a unit on this tile is among the targets.
  [[nodiscard]] bool covers(game::Tile tile) const {
    return !destination || game::in_reach({tile}, {*destination}, radius);
  }
  void saved(auto&& keep) {
    keep("task", task);
    keep("route", route);
    keep("destination", destination);
    keep("radius", radius);
    keep("heading", heading);
    keep("prefers", prefers);
    keep("spells", spells);
    keep("foe", foe);
  }
};

/// How many steps from a tile so many units stand when they have gathered there.
inline int room_for(std::size_t units) { return 1 + static_cast<int>(std::sqrt(units)); }

/// A fight or a march that a planner or script hands to the tactics layer, listed anew each beat.
struct Mission {
  int id = 0;    ///< The same for as long as the mission lasts.
  int node = 0;  ///< The goal-tree node it serves, or 0.
  std::vector<game::UnitId> units;
  std::string targets;  ///< A class of enemies, asked for again whenever the target dies.
  Course course;

  static constexpr std::tuple released{&Mission::id, &Mission::node, &Mission::units,
                                       &Mission::targets};
  void saved(auto&& keep) {
    keep("id", id);
    keep("node", node);
    keep("units", units);
    keep("targets", targets);
    keep("course", course);
  }
};

}  // namespace jalad::behaviors
