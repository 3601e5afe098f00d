#pragma once

#include "analysis/exports/game_digest.h"

namespace jalad::exports {

/// Each plan that the agent followed with what came of its own steps, the goals that arose beside
/// the plans, and the rehearsals. It is the `Story` of ide/web/src/report/data.ts.
support::Json plan_story(const GameDigest& digest);

}  // namespace jalad::exports
