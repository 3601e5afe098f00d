#pragma once

#include <map>
#include <string>

#include "ide/request.h"
#include "ide/studio.h"

namespace jalad::ide {

/// One call of the API, which ide/web/src/api/calls.ts lists. Threads can make calls at the same
/// time.
using Route = Json (*)(Studio& studio, const Request& request);
using Routes = std::map<std::string, Route>;

Routes workspace_routes();
Routes trace_routes();
Routes game_routes();
Routes job_routes();
Routes tournament_routes();
Routes training_routes();
Routes annotation_routes();
Routes failure_routes();
Routes behavior_routes();
Routes reflex_routes();
Routes draft_routes();

/// All of those.
Routes all_routes();

}  // namespace jalad::ide
