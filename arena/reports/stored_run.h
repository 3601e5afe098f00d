#pragma once

// Tournaments, experiments and leagues as their folders hold them, whether the IDE or the command
// line ran them, and also if they were stopped halfway.

#include <functional>
#include <map>

#include "analysis/exports/tables.h"
#include "support/json.h"

namespace jalad::reports {

struct StoredRun {
  /// Gives the file for a name that begins with the run's folder, or throws if it is not to be
  /// read.
  using Locate = std::function<support::Path(const support::Path&)>;

  /// Throws InputError if the folder holds no run.
  explicit StoredRun(const support::Path& folder, const Locate& locate = std::identity());

  /// Its `kind`, `engine` and `total` of games, with its `standings`, or else its `league`.
  support::Json about;
  /// Those that were played. A `trace` is named only if it is there.
  support::Json::Array games;
  /// The standings of each, unless it is a league.
  support::Json configurations;

 private:
  void add(const support::Path& folder, const Locate& locate);
};

/// Whether it is the folder of a tournament or experiment, or of a league's round.
bool has_manifest(const support::Path& folder);
/// Whether it is such a folder, or a league's.
bool is_run(const support::Path& folder);
/// The league that a tournament's folder is a round of, or else that folder.
support::Path whole_run(const support::Path& folder,
                        const StoredRun::Locate& locate = std::identity());

/// A tournament's results without those of each game.
support::Json standings_of(const support::Json& results);

/// Finds the runs that traces lie in, and reads each once.
class RunFinder {
 public:
  using Warn = std::function<void(const std::string&)>;

  /// `warn` hears of a run that cannot be read, and of one that has kept only some of its traces.
  explicit RunFinder(Warn warn = [](const std::string& /*warning*/) {}) : warn_(std::move(warn)) {}

  /// Empty for a trace that is no game of a run.
  exports::RunEntry find(const support::Path& file);

 private:
  Warn warn_;
  std::map<support::Path, std::map<support::Path, exports::RunEntry>> runs_;
};

}  // namespace jalad::reports
