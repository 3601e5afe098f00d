#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "traces/perspective.h"

namespace jalad::diagnosis {

/// A time in which a player under fog had another's unit in sight.
struct Sighting {
  int slot = 0;
  game::UnitId unit{};
  game::Cycle from{};
  game::Cycle to{};

  bool operator==(const Sighting&) const = default;
  void fields(auto&& visit) {
    visit("slot", slot);
    visit("unit", unit);
    visit("from", from);
    visit("to", to);
  }
};

/// Follows what the players of a game under fog had in sight. Without fog it finds nothing.
class SightLog {
 public:
  /// The rules must outlive it.
  SightLog(const traces::Header& header, const game::Rules& rules);

  /// Adds to the `sightings`, and gives the enemy soldiers that have just come upon the first
  /// player's buildings without its having seen them on their way.
  game::Units note(const game::State& truth, std::vector<Sighting>& sightings);

  /// The truth of the last note(), in which the sensors of fog read as they did to that player.
  [[nodiscard]] const game::State& with_fog(const game::State& truth) const {
    return perspective_.fogged() ? fogged_ : truth;
  }

 private:
  traces::Header header_;
  const game::Rules* rules_;
  traces::Perspective perspective_;
  game::State fogged_;
  std::map<std::pair<int, game::UnitId>, std::size_t> latest_;  // Among the sightings.
  std::map<game::UnitId, game::Cycle> first_seen_;              // By the first player.
  std::set<game::UnitId> arrived_;
  game::Cycle previous_{};
};

}  // namespace jalad::diagnosis
