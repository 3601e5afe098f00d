#pragma once

#include <vector>

#include "learning/instances.h"

namespace jalad::learning {

/// The step for an instance's attack orders. A wave is the units that were first sent at about the
/// same time. The group is the largest wave that opened an offensive, and reinforcements are the
/// usual size of those that followed one. A reaction, such as defending, waits for no number.
behaviors::Step fold_attacks(const std::vector<const Deed*>& attacks, const Instance& instance,
                             const Demonstration& demonstration);

/// How many of these units there are of each role.
std::vector<behaviors::Share> composition(const std::vector<game::UnitId>& units,
                                          const game::View& view);

/// Whether an instance restored something that held at first, rather than reaching it.
bool is_reaction(const Instance& instance, const Demonstration& demonstration);

}  // namespace jalad::learning
