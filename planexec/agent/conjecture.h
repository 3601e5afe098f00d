#pragma once

#include "game/view.h"

namespace jalad::agent {

/// Makes a state that can be played on of one that has what a player under fog believes of itself
/// and of one `enemy`. What is remembered is taken to be so, and the missing are put at the enemy's
/// home. Unless that has lately been seen, the enemy is also given whatever it lacks to be our
/// match: as many halls, workers and soldiers, and buildings of the same worth.
void fill_in_the_unseen(game::State& state, const game::View& view, int enemy);

}  // namespace jalad::agent
