#pragma once

#include <map>
#include <optional>
#include <string>

#include "behaviors/mission.h"
#include "planexec/tactics/blending.h"
#include "planexec/tactics/config.h"
#include "planexec/tactics/ground.h"
#include "support/released_members.h"

namespace jalad::tactics {

using support::get;

/// What a squad is going for, and the way there.
struct Objective {
  std::optional<game::UnitId> target;
  bool walkable = false;              ///< Otherwise the target can only be shot at or flown to.
  std::optional<game::Tile> staging;  ///< While the squad gathers.
  std::optional<game::Cycle> first_arrival;
  std::optional<game::Cycle> planned;  ///< The retarget period runs from here.
  std::map<game::UnitId, game::Tile> sent_to;
  Route route;           ///< Only a wary squad has one.
  bool hunting = false;  ///< It goes for its target alone, and not for whatever it meets.

  static constexpr std::tuple released{
      &Objective::target,  &Objective::walkable, &Objective::staging, &Objective::first_arrival,
      &Objective::planned, &Objective::sent_to,  &Objective::route};

  [[nodiscard]] bool stale(const game::View& view, const TacticsConfig& config) const;
  /// Takes the nearest enemy of a class. With `gathering`, it also finds a place to gather.
  void choose(const std::string& targets, const game::Units& members, bool gathering, Field& field,
              const TacticsConfig& config, const behaviors::Course& course = {});
  bool has_gathered(const game::Units& members, const game::View& view,
                    const TacticsConfig& config);
  /// Attack-moves to the staging place, or else to the target.
  void charge(const game::Units& members, const game::View& view, const TacticsConfig& config,
              std::vector<Intent>& intents);

  void saved(auto&& keep) {
    keep("target", target);
    keep("walkable", walkable);
    keep("staging", staging);
    keep("first_arrival", first_arrival);
    keep("planned", planned);
    keep("sent_to", sent_to);
    keep("route", route);
    keep("hunting", hunting);
  }
};

/// Two groups of the fastest units take this long to come one step nearer to each other.
constexpr game::Cycle closing_time{5};

}  // namespace jalad::tactics
