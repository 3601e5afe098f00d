#pragma once

#include <vector>

#include "opponents/strategy.h"
#include "tactics/squads.h"

namespace jalad::opponents {

/// The half of a scripted player that fights: it defends with whoever is home, and attacks in
/// waves.
class ScriptedArmy {
 public:
  /// With `rash_wave`, the very first wave leaves at that size, and nobody follows it.
  explicit ScriptedArmy(const Strategy& strategy, std::optional<int> rash_wave = std::nullopt)
      : first_wave_(strategy.first_wave),
        reinforcements_(strategy.reinforcements),
        rash_wave_(rash_wave) {}

  std::vector<game::Command> act(const game::View& view);

  void saved(auto&& keep) { keep(rash_wave_, last_mission_, attacks_, defense_, squads_); }

 private:
  int first_wave_;
  int reinforcements_;
  std::optional<int> rash_wave_;
  int last_mission_ = 0;
  std::vector<behaviors::Mission> attacks_;
  behaviors::Mission defense_;
  tactics::Squads squads_;
};

}  // namespace jalad::opponents
