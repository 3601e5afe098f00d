#pragma once

// Training has four stages. Lines search for stronger plans. A league picks a portfolio of them. A
// gate plays the cases with and without it, on games that chose nothing. Stratagus, where it is set
// up, does the same again. docs/training.md has the whole method.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/training/line.h"
#include "arena/training/portfolio.h"
#include "behaviors/manuscript.h"

namespace jalad::training {

/// The same games, without the portfolio and with it.
struct Comparison {
  Bouts before;
  Bouts after;
  bool passed = false;
};

struct TrainingResult {
  std::vector<Lineage> lines;
  std::vector<Standing> league;
  Comparison gate;
  std::optional<Comparison> confirmation;
  int games = 0;
  behaviors::Manuscript trained;  ///< The portfolio. It is empty unless it has passed.
  std::vector<casebase::NewEpisode>
      episodes;  ///< Likewise, the league's of the plans that there were.

  [[nodiscard]] bool kept() const { return !trained.library.behaviors.empty(); }
};

struct TrainingProgress {
  std::string stage;  ///< "search", "league", "gate" or "confirmation".
  int games = 0;
  int changes = 0;                          ///< That the lines have kept.
  std::vector<std::vector<double>> scores;  ///< As each line has them.
};

/// How a training is run. None of this changes a result.
struct TrainingRun {
  int jobs = 1;
  /// Without one, it is a folder of this training's own in `CASEBASE.training`.
  support::Path out;
  /// Of the lines dealt round into `parts`, only those of `part` are searched, and that is all.
  int part = 1;
  int parts = 1;
  bool merge = false;  ///< The folder must have all the games of the search.
  /// Called by one thread at a time.
  std::function<void(const TrainingProgress&)> on_progress;
};

class Training {
 public:
  /// It trains the venue's case base. If the venue's engine is not the built-in one, it confirms
  /// there. Throws InputError for what is amiss, before any game.
  Training(const game::Rules& rules, const Venue& venue, Regimen regimen,
           const std::vector<support::Path>& patterns = {},
           diagnosis::Unfit unfit = diagnosis::Unfit::refused);

  /// Changes no case base. After a kill, it goes on from what the folder has.
  TrainingResult run(const TrainingRun& running);
  /// Adds what was kept to the case base, whole or not at all.
  void store(const TrainingResult& result) const;

  [[nodiscard]] support::Path folder_for(const TrainingRun& running) const;
  [[nodiscard]] const Regimen& regimen() const { return regimen_; }
  [[nodiscard]] int lines() const;

 private:
  class Session;

  [[nodiscard]] const casebase::Snapshot& cases() const { return known_->cases; }

  Regimen regimen_;
  Arena whole_;  // On the built-in engine.
  Arena quick_;  // Likewise, and without rehearsal.
  std::optional<Arena> real_;
  Known known_;
  std::vector<std::string> plans_;  // To start from.
  Grounds grounds_;
  casebase::Snapshot donors_;
  diagnosis::Catalog catalog_;
  std::string hash_;  // Of all that decides it.
};

}  // namespace jalad::training
