#pragma once

// The win rates in a report, each as a `RunResults` of ide/web/src/report/data.ts without its name.

#include "arena/reports/stored_run.h"

namespace jalad::reports {

support::Json win_rates_of(const StoredRun& run);

/// Of games that no run lists. Each is given as a run would give it, with its `engine`.
support::Json win_rates_of(const support::Json::Array& games);

}  // namespace jalad::reports
