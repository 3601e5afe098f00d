#pragma once

#include <map>

#include "game/basics.h"

namespace jalad::game {

/// Which units are spoken for. An owner is a positive number of the claimant's choosing.
struct Claims {
  /// To the reflexes, the owner of a worker that has been sent to fight.
  static constexpr int squad = largest_number;

  std::map<UnitId, int> owners;

  [[nodiscard]] bool free(UnitId unit) const { return !owners.contains(unit); }
  void take(UnitId unit, int owner) { owners[unit] = owner; }
  void release(UnitId unit) { owners.erase(unit); }
  void release_all(int owner) {
    std::erase_if(owners, [&](const auto& claim) { return claim.second == owner; });
  }

  void saved(auto&& keep) { keep("owners", owners); }
};

}  // namespace jalad::game
