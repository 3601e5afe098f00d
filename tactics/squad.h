#pragma once

#include <map>
#include <optional>
#include <vector>

#include "behaviors/mission.h"
#include "game/order.h"
#include "game/view.h"

namespace jalad::tactics {

struct TacticsConfig {
  bool gather = true;         ///< Without it, a squad attack-moves straight at its target.
  int staging_distance = 14;  ///< Steps short of the target at which it gathers.
  int gathered_radius = 5;    ///< Tiles.
  int gathered_percent = 80;
  game::Cycle gather_patience{750};  ///< After the first has arrived.
  game::Cycle retarget_period{60};

  void fields(auto&& visit) {
    visit("gather", gather);
    visit("staging_distance", staging_distance);
    visit("gathered_radius", gathered_radius);
    visit("gathered_percent", gathered_percent);
    visit("gather_patience", gather_patience);
    visit("retarget_period", retarget_period);
  }
};

/// Carries out one mission: it gathers short of the nearest target, and then attack-moves.
struct Squad {
  behaviors::Mission mission;
  std::optional<game::UnitId> target;
  bool walkable = false;              ///< Otherwise the target can only be shot at or flown to.
  std::optional<game::Tile> staging;  ///< While it gathers.
  std::optional<game::Cycle> first_arrival;
  std::optional<game::Cycle> planned;  ///< The retarget period runs from here.
  std::map<game::UnitId, game::Tile> sent_to;

  std::vector<game::Order> act(const game::View& view, const TacticsConfig& config);

  void saved(auto&& keep) {
    keep(mission, target, walkable, staging, first_arrival, planned, sent_to);
  }
};

}  // namespace jalad::tactics
