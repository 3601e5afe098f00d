#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "analysis/exports/cohort.h"
#include "analysis/exports/grounds.h"
#include "arena/reports/stored_run.h"

namespace jalad::reports {

/// Gathers the report on some runs and traces. A run's win rates come from its journal, since it
/// may have kept only some of its games' traces.
class RunReport {
 public:
  /// The catalog and vocabulary must outlive it.
  RunReport(const diagnosis::Catalog& catalog, const behaviors::Vocabulary& vocabulary)
      : catalog_(catalog), vocabulary_(vocabulary) {}

  /// Throws InputError if the folder holds no run.
  void add_run(const support::Path& folder, const StoredRun::Locate& locate = std::identity());
  /// Traces, and the runs and traces in folders and below them. Throws InputError for a folder that
  /// has neither. A bad run below a folder is passed over.
  void add_paths(const std::vector<support::Path>& paths);

  /// Reads the traces on so many threads, and gives the `RunReport` of ide/web/src/report/data.ts.
  /// A bad trace is passed over and listed under `errors`, unless it was named or no game is left.
  [[nodiscard]] support::Json finish(int threads,
                                     const std::function<void(int done, int total)>& progress = {});

 private:
  struct Game {
    support::Json row;    ///< Null until the trace is read, for one that no run lists.
    support::Path trace;  ///< Empty if it was not kept.
    std::string cohort;
    bool named = false;
  };
  struct Reading;

  void add_folder(const support::Path& folder);
  void add_trace(const support::Path& trace, bool named);
  [[nodiscard]] Reading read(const support::Path& trace) const;
  void take(Game& game, const Reading& reading);

  const diagnosis::Catalog& catalog_;
  const behaviors::Vocabulary& vocabulary_;
  std::set<support::Path> seen_;  // Runs and traces, by their canonical paths.
  support::Json::Array runs_;
  std::vector<Game> games_;
  support::Json::Array loose_;  // The rows of the traces that lie in no run.
  int picked_ = 0;
  exports::Cohort everyone_;
  std::map<std::string, exports::Cohort> cohorts_;
  exports::Grounds grounds_;
  std::vector<std::string> errors_;
};

/// The last part of a path, also of one such as "run/" or ".".
std::string name_of_path(const support::Path& path);

}  // namespace jalad::reports
