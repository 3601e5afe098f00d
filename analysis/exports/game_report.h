#pragma once

#include "analysis/exports/game_digest.h"

namespace jalad::exports {

/// The figures of the report on one game, as ide/web/src/report/data.ts describes them.
support::Json game_report(const GameDigest& digest);

}  // namespace jalad::exports
