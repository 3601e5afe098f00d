#pragma once

#include "ide/request.h"
#include "ide/studio.h"

namespace jalad::ide {

// What the calls that start games have in common.

arena::Venue venue_for(const Studio& studio, const Request& request);
/// A venue with the request's limit on the agents' orders, if it has one.
arena::Venue with_order_limit(arena::Venue venue, const Request& request);
/// The `seats` and `teams`, if there are any, with the players' names as the request has them.
/// Throws InputError unless the first seat is that of `first`.
std::optional<arena::Lineup> lineup_in(const Request& request, const std::string& first);
std::optional<game::StartingStock> resources_in(const Request& request);
int seed_in(const Request& request);
game::Cycle length_in(const Request& request);

}  // namespace jalad::ide
