#pragma once

#include "ide/request.h"
#include "ide/studio.h"

namespace jalad::ide {

// What the calls that start games have in common.

arena::Venue venue_for(const Studio& studio, const Request& request);
std::optional<game::StartingStock> resources_in(const Request& request);
int seed_in(const Request& request);
game::Cycle length_in(const Request& request);

}  // namespace jalad::ide
