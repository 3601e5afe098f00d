#include "ide/route_parts.h"

namespace jalad::ide {

Routes merged(std::vector<Routes> parts) {
  Routes all;
  for (auto& some : parts) all.merge(some);
  return all;
}

Routes all_routes() {
  return merged({workspace_routes(), trace_routes(), game_routes(), job_routes(),
                 tournament_routes(), training_routes(), annotation_routes(), failure_routes(),
                 behavior_routes(), reflex_routes(), draft_routes()});
}

}  // namespace jalad::ide
