#pragma once

#include "arena/opponents/commander.h"

namespace jalad::opponents {

// A commander's events and plans for raising an army and fighting with it.

/// Under fog, has a worker visit the start places until the enemy is found, and then come home.
void send_scout(Beliefs& now);

bool raided(Beliefs& now);
bool has_guards(Beliefs& now);
Outcome send_guards(Beliefs& now);
bool workers_could_win(Beliefs& now);
Outcome call_up_workers(Beliefs& now);

bool wave_ready(Beliefs& now);
Outcome launch_wave(Beliefs& now);

bool short_of_soldiers(Beliefs& now);
/// A map can forbid a unit, or lack the oil or the gold for it.
bool can_field_the_mix(Beliefs& now);
Outcome train_the_mix(Beliefs& now);
Outcome train_plain_soldiers(Beliefs& now);

bool cut_off(Beliefs& now);
Outcome cut_a_way(Beliefs& now);

}  // namespace jalad::opponents
