#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to attack. It waits for its group, hands the fight to a squad, and sends
/// reinforcements after it. It is done when no target is left, and fails with its leading squad.
void update_attack(Turn& turn, Node& node);

bool attack_done(const Turn& turn, const Node& node);

/// The free units of each share of an action's group; of the army, if it names none.
struct Muster {
  game::Units units;
  int least = 0;         ///< What the shares add up to.
  bool complete = true;  ///< Every share has its number.
};
/// An attack on anything but the threat can also have those that are only posted somewhere.
Muster muster(const Turn& turn, const behaviors::Action& action);
/// Whether it is complete. Numbers make up for a missing kind, unless only that kind could get
/// there.
bool enough(const Turn& turn, const Muster& free);
/// Whether a node has waited long enough for more than these `free` units. It is asked each beat.
bool tired_of_waiting(const Turn& turn, Node& node, const game::Units& free);

}  // namespace jalad::planexec
