#include "ide/game_requests.h"

#include "arena/experiments/experiment.h"

namespace jalad::ide {

arena::Venue venue_for(const Studio& studio, const Request& request) {
  auto venue = studio.present_venue();
  venue.engine = request.get<std::string>("engine", arena::builtin_engine);
  auto& think = venue.config.planner.planning.think;
  think = request.number("think", 0, planexec::most_thought, think);
  return with_order_limit(std::move(venue), request);
}

arena::Venue with_order_limit(arena::Venue venue, const Request& request) {
  auto& limit = venue.config.arbiter.orders_a_minute;
  limit = request.number("orders_a_minute", 0, agent::most_orders_a_minute, limit);
  return venue;
}

std::optional<arena::Lineup> lineup_in(const Request& request, const std::string& first) {
  if (!request.has("seats")) {
    if (request.has("teams")) throw support::InputError(R"("teams" needs "seats")");
    return std::nullopt;
  }
  for (const char* key : {"opponent", "opponents", "slots"}) {
    if (request.has(key))
      throw support::InputError(R"("seats" takes the place of "{}"; give one of the two)", key);
  }
  auto lineup = arena::Lineup::parse(request.get<std::vector<std::string>>("seats"),
                                     request.get<std::string>("teams", ""));
  if (const auto& [slot, player] = lineup.seats[0]; player != first)
    throw support::InputError("the first seat must be {}={}, not {}", slot, first, player);
  return lineup;
}

std::optional<game::StartingStock> resources_in(const Request& request) {
  const auto level = request.get<std::string>("resources", "default");
  if (level == "default") return std::nullopt;
  return support::parse_named<game::StartingStock>(level, "level of resources");
}

int seed_in(const Request& request) {
  return request.number("seed", -largest_number, arena::largest_seed, 1);
}

game::Cycle length_in(const Request& request) {
  return game::Cycle(request.number("max_cycles", 1, largest_number, arena::usual_length.count()));
}

}  // namespace jalad::ide
