#pragma once

#include <optional>
#include <vector>

#include "learning/instances.h"

namespace jalad::learning {

/// The step for an instance's attack orders. A wave is the units that were first sent at about the
/// same time. The group is the largest wave that opened an offensive, and reinforcements are the
/// usual size of those that followed one. A defense waits for a number, leaves some
/// soldiers out or calls on workers only if the demonstrator did.
behaviors::Step fold_attacks(const std::vector<const Deed*>& attacks, const Instance& instance,
                             const Demonstration& demonstration);

/// The usual size of the waves that followed an offensive, if any did.
std::optional<int> usual_reinforcement(const std::vector<const Deed*>& attacks,
                                       const Demonstration& demonstration);

/// Repeats a step until the enemy has nothing of a class left.
behaviors::Step until_none_left(behaviors::Step step, const std::string& targets);

/// How many of these units there are of each role.
std::vector<behaviors::Share> roles_of(const game::Units& units, const game::Rules& rules);
std::vector<behaviors::Share> composition(const std::vector<game::UnitId>& units,
                                          const game::View& view);

/// Whether an instance restored something that held at first, rather than reaching it.
bool is_reaction(const Instance& instance, const Demonstration& demonstration);

}  // namespace jalad::learning
