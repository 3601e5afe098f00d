#pragma once

#include <optional>
#include <set>

#include "game/basics.h"

namespace jalad::planexec {

/// Allied agents are twins. Each works out for itself what to make of the others' notices, and none
/// leads.
struct TwinsConfig {
  bool information = true;     ///< It uses its allies' sight, and goes for the enemy that they do.
  bool tactics = true;         ///< A wave that is ready waits for theirs.
  game::Cycle patience{1800};  ///< For so long at most.

  void fields(auto&& visit) {
    visit("information", information);
    visit("tactics", tactics);
    visit("patience", patience);
  }
};

/// What the main attack is about.
struct Campaign {
  std::optional<game::Tile> aim;  ///< Of several enemies, the base of the one that it goes for.
  game::Cycle aimed{};            ///< When that was first chosen.
  std::optional<game::Cycle> ready_since;  ///< While a wave waits for the twins'.
  game::Cycle ready_at{};                  ///< The last beat in which it did.
  bool attacking = false;
  std::set<int> searching;  ///< The missions that are out to find the enemy.

  void saved(auto&& keep) {
    keep("aim", aim);
    keep("aimed", aimed);
    keep("ready_since", ready_since);
    keep("ready_at", ready_at);
    keep("attacking", attacking);
    keep("searching", searching);
  }
};

/// What an agent tells its twins after each beat. They hear it at the next.
struct Notice {
  int slot = 0;
  std::optional<game::Tile> aim;
  game::Cycle aimed{};
  bool ready = false;  ///< Its wave is waiting for theirs, or has set out.
};

}  // namespace jalad::planexec
