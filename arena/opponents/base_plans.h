#pragma once

#include "arena/opponents/commander.h"

namespace jalad::opponents {

// A commander's events and plans for gathering and building.

bool homeless(Beliefs& now);
Outcome build_first_hall(Beliefs& now);

bool hungry(Beliefs& now);
Outcome build_farm(Beliefs& now);

bool short_of_workers(Beliefs& now);
Outcome train_worker(Beliefs& now);

bool mines_run_low(Beliefs& now);
Outcome build_hall_by_new_mine(Beliefs& now);

bool project_due(Beliefs& now);
Outcome begin_projects(Beliefs& now);

bool has_workers(Beliefs& now);
Outcome share_out_workers(Beliefs& now);

}  // namespace jalad::opponents
