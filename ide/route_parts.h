#pragma once

// What the files of routes share.

#include "analysis/diagnosis/timeline.h"
#include "arena/reports/stored_run.h"
#include "ide/routes.h"

namespace jalad::ide {

/// Each of these is part of one of the groups in routes.h.
Routes case_base_routes();
Routes goal_routes();
Routes outline_routes();
Routes pattern_routes();
Routes replay_routes();
Routes report_routes();
Routes run_routes();
Routes trash_routes();

Routes merged(std::vector<Routes> parts);

/// What an error calls the text in an editor.
constexpr auto editor_name = "the text";

/// Its `name`, `parameters` and `text`.
Json goal_json(const behaviors::Goal& goal);
/// Throws Conflict if the request has a `version`, and that is not the behavior's latest.
void require_version(const casebase::Store& store, const std::string& behavior,
                     const Request& request);
/// When a pattern holds, as pairs of cycles.
Json spans_json(const diagnosis::Timeline& timeline);
/// Finds a run's files by their names in the workspace, which must outlive it.
reports::StoredRun::Locate within(const Workspace& workspace);
/// The folder of the tournament or league that a trace belongs to.
std::optional<std::string> run_of(const Workspace& workspace, const std::string& trace);

}  // namespace jalad::ide
