#pragma once

#include <string>
#include <vector>

#include "game/engine.h"
#include "opponents/scripted_army.h"
#include "opponents/scripted_base.h"
#include "support/random.h"

namespace jalad::opponents {

/// Plays a strategy as untidily as a person might: with lapses of attention, repeated clicks, group
/// orders, stray moves, cancellations, a rash first attack, and a tenth of its labels wrong.
class UntidyScript {
 public:
  UntidyScript(const Strategy& strategy, int seed);

  std::vector<game::Command> act(const game::View& view);

  void saved(auto&& keep) {
    keep(base_, army_, random_, looks_again_, labels_used_, orders_given_);
  }

 private:
  void fidget(const game::View& view, std::vector<game::Command>& commands);
  void mislabel(std::vector<game::Command>& commands);

  ScriptedBase base_;
  ScriptedArmy army_;
  support::Random random_;
  game::Cycle looks_again_{};
  std::vector<std::string> labels_used_;
  int orders_given_ = 0;
};

}  // namespace jalad::opponents
