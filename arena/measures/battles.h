#pragma once

#include <string>

#include "arena/measures/conformance.h"
#include "planexec/tactics/config.h"

namespace jalad::arena {

/// Two equal armies on a small field, one under squads and one under plain attack-move.
struct Battle {
  int seed = 0;
  int size = 0;  ///< Of each army.
  std::string army;
  bool won = false;
  int health_percent = 0;  ///< Of the survivors; negative if they are the attack-movers.

  bool operator==(const Battle&) const = default;
  void fields(auto&& visit) {
    visit("seed", seed);
    visit("size", size);
    visit("army", army);
    visit("won", won);
    visit("health_percent", health_percent);
  }
};

/// The seed decides the size, the mix, the race, the rocks, where each unit stands, and which side
/// the squads have. The field is the same from both sides.
Battle fight_battle(int seed, const tactics::TacticsConfig& config, const EngineMaker& make_engine,
                    const game::Rules& rules);

}  // namespace jalad::arena
