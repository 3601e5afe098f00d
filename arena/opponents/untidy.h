#pragma once

#include <string>
#include <vector>

#include "arena/opponents/commander.h"
#include "support/random.h"

namespace jalad::opponents {

/// Plays a strategy as untidily as a person might: with lapses of attention, repeated clicks, group
/// orders, stray moves, cancellations, a rash first attack, and a tenth of its labels wrong. It is
/// a state machine for its attention, around a commander.
struct UntidyScript {
  enum class Attention { looking, away };
  friend constexpr auto names(Attention /*tag*/) { return std::array{"looking", "away"}; }

  UntidyScript(const Strategy& strategy, int seed);

  std::vector<game::Command> act(const game::View& view);

  Commander commander;
  Attention attention = Attention::away;
  support::Random random;
  game::Cycle looks_again{};
  std::vector<std::string> labels_used;
  int orders_given = 0;

  void saved(auto&& keep) {
    keep("commander", commander);
    keep("attention", attention);
    keep("random", random);
    keep("looks_again", looks_again);
    keep("labels_used", labels_used);
    keep("orders_given", orders_given);
  }
};

}  // namespace jalad::opponents
