#include "ide/routes.h"

namespace jalad::ide {

Routes all_routes() {
  Routes all;
  for (auto some : {workspace_routes(), trace_routes(), game_routes(), job_routes(),
                    tournament_routes(), training_routes(), annotation_routes(), failure_routes(),
                    behavior_routes(), reflex_routes(), draft_routes()})
    all.merge(some);
  return all;
}

}  // namespace jalad::ide
