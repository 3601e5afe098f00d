#pragma once

#include <memory>
#include <mutex>
#include <string>

#include "analysis/diagnosis/catalog.h"
#include "arena/arena.h"
#include "casebase/store.h"
#include "ide/jobs.h"
#include "ide/live_games.h"
#include "ide/origin.h"
#include "ide/shelf.h"
#include "ide/trash.h"
#include "ide/workspace.h"

namespace jalad::ide {

/// The workspace's own failure patterns and fixes.
constexpr auto patterns_file = "patterns.jalad";

/// Its own reflexes, with any Lua beside them.
constexpr auto reflexes_file = "reflexes.lap";

/// Everything that the IDE's routes work on. Names from the browser or from a trace become paths
/// only here, so none leads out of the workspace.
struct Studio {
  /// `chosen` gives the configuration and the real engine. Tournaments use `cores` threads.
  Studio(const Path& folder, game::Rules loaded, arena::Venue chosen, int cores);

  [[nodiscard]] casebase::Store store(const std::string& name) const;
  [[nodiscard]] casebase::Snapshot cases(const std::string& name) const;

  /// With the goals of a case base, unless its name is empty, and those of a game, which
  /// take the place of any that the case base has redefined since.
  [[nodiscard]] behaviors::Vocabulary vocabulary(const std::string& case_base,
                                                 const Recording* game = nullptr) const;
  /// The goals that authors have defined: in that case base, in the others, and in the traces. Of
  /// several with one name, the first.
  [[nodiscard]] std::vector<behaviors::Goal> own_goals(const std::string& case_base);
  /// The bundled patterns and fixes, and the workspace's. Those serve all case bases, so a fix with
  /// a goal that `words` lack is only left out.
  [[nodiscard]] diagnosis::Catalog catalog(const behaviors::Vocabulary& words) const;
  /// Likewise, but a fault in the workspace's only leaves them out. Their editor shows it.
  [[nodiscard]] diagnosis::Catalog usable_catalog(const behaviors::Vocabulary& words) const;

  /// The workspace's, or else those of the configuration. They are not checked.
  [[nodiscard]] reflexes::ReflexConfig reflex_config() const;
  /// For a new game, with those reflexes.
  [[nodiscard]] arena::Venue present_venue() const;

  /// What the arena calls a map that is bundled, in the workspace, or one of Wargus's.
  [[nodiscard]] std::string map(const std::string& name) const;
  /// Likewise for an opponent.
  [[nodiscard]] std::string opponent(const std::string& name) const;
  /// Likewise for a seat beyond the first two, whose cases an Origin does not hold. An agent gets a
  /// copy of its case base that never changes, so that the game can be played again after an edit.
  [[nodiscard]] std::string lasting_player(const std::string& name) const;

  /// A game that is being played, or else a file. While a person plays it under fog, this throws
  /// InputError unless the caller shows no more than the `sight` of that person's slot.
  std::shared_ptr<const Recording> recording(const std::string& trace,
                                             std::optional<int> sight = {});
  /// What it takes to play a game again. Without an origin, its cases are worked out from
  /// `case_base` and the trace.
  arena::PlayedGame played(const std::string& trace, const std::string& case_base);

  const Workspace workspace;
  const game::Rules rules;
  const arena::Venue venue;
  const int threads;
  std::string rules_file;      ///< If the rules are not the bundled ones.
  std::mutex editing;          ///< Held from checking a file's revision until it is written.
  const std::int64_t started;  ///< In milliseconds since 1970.
  Trash trash{workspace};
  Shelf shelf{workspace, rules};
  LiveGames games{workspace};
  Jobs jobs{workspace};  // Last, because they use the rest until they are destroyed.
};

}  // namespace jalad::ide
