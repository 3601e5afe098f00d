#include "ide/game_requests.h"

#include "arena/experiments/experiment.h"

namespace jalad::ide {

arena::Venue venue_for(const Studio& studio, const Request& request) {
  auto venue = studio.present_venue();
  venue.engine = request.get<std::string>("engine", arena::builtin_engine);
  auto& think = venue.config.planner.planning.think;
  think = request.number("think", 0, planexec::most_thought, think);
  return venue;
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
