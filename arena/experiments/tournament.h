#pragma once

#include <deque>
#include <functional>

#include "arena/experiments/journal.h"

namespace jalad::arena {

enum class KeptTraces { all, losses, none };
constexpr auto names(KeptTraces /*tag*/) { return std::array{"all", "losses", "none"}; }

/// How the games are run. None of this changes a result.
struct Running {
  int jobs = 1;
  support::Path out;                     ///< The run's folder. Without one, it cannot be resumed.
  KeptTraces traces = KeptTraces::none;  ///< "losses" keeps every game that was not won.
  /// Of the games dealt round into `parts`, only those of `part` are played.
  int part = 1;
  int parts = 1;
  /// Called after each game, by one thread at a time.
  std::function<void(const Pairing& game, const Row& row, int done, int total)> on_row;
};

/// Plays the games of an experiment.
class Tournament {
 public:
  /// `venue` gives the installation, methods and warnings. Takes the fingerprints, and throws
  /// InputError if `given` has others.
  Tournament(const Manifest& given, const Venue& venue);

  [[nodiscard]] const Manifest& manifest() const { return manifest_; }

  /// Makes or finds a run's folder. A mistyped player or slot throws InputError before it is made.
  Journal open(const support::Path& folder);

  /// Plays what the run's folder does not yet have a result for, and gives every row. A game that
  /// breaks off is an error row. If a configuration learns, the games go in rounds of one seed
  /// each, and a round reads the case base as the last one left it. It then also waits for any
  /// other process that is playing in the folder.
  Rows run(const Running& running);

 private:
  void take_fingerprints();
  /// Starts a game with each map, opponent and configuration.
  void try_out();
  /// Merges the episodes of some rows in their order, unless the case base already has them.
  void learn(const std::vector<Pairing>& schedule, const Rows& round);
  Row play(std::size_t index, const Pairing& game, const Running& running);

  Manifest manifest_;
  game::Rules rules_;
  std::deque<Arena> arenas_;  // One for each configuration.
};

}  // namespace jalad::arena
