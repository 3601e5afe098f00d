#pragma once

#include <optional>
#include <vector>

#include "arena/opponents/bdi.h"
#include "arena/opponents/hands.h"
#include "arena/opponents/strategy.h"
#include "game/crossing.h"
#include "planexec/tactics/squads.h"

namespace jalad::opponents {

using support::get;

/// What a commander believes beyond the present state.
struct Memory {
  Works works;
  std::vector<game::UnitId> path_cutters;
  game::Cycle last_transfer{};
  std::optional<bool> lean;    ///< Its first mine is small, so it makes do with plain soldiers.
  game::Cycle prospects_at{};  ///< It looks for no new mine before this.
  std::optional<int>
      rash_wave;  ///< The very first wave leaves at this size, and nobody follows it.
  int last_mission = 0;
  std::vector<behaviors::Mission> attacks;
  int defense = 0;  ///< Its mission.
  int fleet = 0;    ///< Likewise.
  std::vector<game::Pier>
      piers;  ///< One for each transport: at home, or while `sailing`, overseas.
  bool sailing = false;
  game::Cycle piers_since{};
  std::optional<game::UnitId> scout;

  static constexpr std::tuple released{
      &Memory::works,        &Memory::path_cutters, &Memory::last_transfer,
      &Memory::lean,         &Memory::prospects_at, &Memory::rash_wave,
      &Memory::last_mission, &Memory::attacks,      &Memory::defense};

  void saved(auto&& keep) {
    keep("works", works);
    keep("path_cutters", path_cutters);
    keep("last_transfer", last_transfer);
    keep("lean", lean);
    keep("prospects_at", prospects_at);
    keep("rash_wave", rash_wave);
    keep("last_mission", last_mission);
    keep("attacks", attacks);
    keep("defense", defense);
    keep("fleet", fleet);
    keep("piers", piers);
    keep("sailing", sailing);
    keep("piers_since", piers_since);
    keep("scout", scout);
  }
};

/// What the plans in base_plans.h and army_plans.h work on, for one beat.
struct Beliefs {
  const Strategy& strategy;
  Memory& memory;
  const game::View& view;
  Hands hands;
  std::vector<behaviors::Mission> missions;  ///< Besides the attacks.
};

/// A script has no goal tree, so a mission's node says only which label its orders get.
enum Purpose { attacking = 1, defending = 2, shelling = 3 };

/// Plays a strategy as one BDI agent, which hands its fights to the state machines of squads.
class Commander {
 public:
  explicit Commander(Strategy strategy, std::optional<int> rash_wave = std::nullopt)
      : strategy_(std::move(strategy)), memory_{.rash_wave = rash_wave} {}

  std::vector<game::Command> act(const game::View& view);

  void saved(auto&& keep) {
    keep("mind", mind_);
    keep("memory", memory_);
    keep("squads", squads_);
  }

 private:
  Strategy strategy_;
  Mind mind_;
  Memory memory_;
  tactics::Squads squads_;
};

}  // namespace jalad::opponents
