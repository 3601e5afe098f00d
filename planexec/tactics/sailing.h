#pragma once

// The states of a squad of ships.

#include <optional>

#include "planexec/tactics/situation.h"

namespace jalad::tactics {

/// Which of the three below is called for.
std::optional<Stance> choose_tack(Situation& now);

/// Sails along its route, or else to the nearest target that it can shoot at from the water.
void cruise(Situation& now);
/// Fires on the foes whose death helps most.
void broadside(Situation& now);
/// Makes for the nearest shipyard.
void enter_retire(Situation& now);
void retire(Situation& now);

}  // namespace jalad::tactics
