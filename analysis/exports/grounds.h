#pragma once

#include <map>
#include <tuple>

#include "analysis/exports/game_digest.h"

namespace jalad::exports {

/// How often things were built and died at each place, for each map and slot of some games.
class Grounds {
 public:
  Grounds() = default;
  /// Of one game, which must have a state.
  explicit Grounds(const GameDigest& digest);

  void add(const Grounds& others);
  /// Each a `Ground` of ide/web/src/report/data.ts.
  [[nodiscard]] support::Json json() const;

 private:
  /// The map's name, the slot, and the terrain, as two maps can have one name.
  using Key = std::tuple<std::string, int, std::vector<std::string>>;
  /// x, y, whose it is, and a building's type or else nothing for a death.
  using Mark = std::tuple<int, int, std::optional<Side>, std::string>;

  struct Ground {
    int games = 0;
    std::map<Mark, int> counts;
  };

  std::map<Key, Ground> grounds_;
};

}  // namespace jalad::exports
