#pragma once

#include <vector>

#include "learning/deeds.h"

namespace jalad::learning {

/// The pursuit of one goal in a demonstration. A goal that came back is folded into one of these.
struct Instance {
  behaviors::Call goal;
  Interval when;  ///< From its first order until it held, for the last time if it came back.
  game::Cycle first_met{};  ///< When it first held, or the end of the game.
  bool met = false;
  bool maintained = false;
  std::vector<const Deed*> deeds;  ///< Every order with its label.
  std::vector<int> children;       ///< Its direct subgoals, by index.
};

/// The goals of a demonstration as a tree, with win first and covering every order.
std::vector<Instance> find_instances(const std::vector<Deed>& deeds,
                                     const Demonstration& demonstration);

}  // namespace jalad::learning
