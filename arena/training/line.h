#pragma once

// One line of a training: it chooses a plan, and varies it step by step. Nothing in it depends on
// another line, so lines can run on different machines.

#include <functional>
#include <string>
#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "arena/training/grounds.h"
#include "arena/training/strain.h"

namespace jalad::training {

/// A variation that was kept.
struct Change {
  int game = 0;  ///< How many its line had played.
  std::string kind;
  std::string diff;

  void fields(auto&& visit) {
    visit("game", game);
    visit("kind", kind);
    visit("diff", diff);
  }
};

/// What a line came to.
struct Lineage {
  std::string starts;    ///< The kind that it trained on.
  std::string ancestor;  ///< The plan that it began with.
  Strain strain;
  int games = 0;
  int tried = 0;  ///< Variations.
  std::vector<Change> changes;
  std::vector<double> scores;      ///< The mean of each batch.
  std::optional<double> likeness;  ///< To its ancestor, if that was kept.
  bool kept = false;               ///< Whether it is in the portfolio.
};

/// What all lines have in common.
struct Search {
  static constexpr int batch_size = 32;

  Arena& arena;  ///< On the built-in engine, without rehearsal.
  const casebase::Snapshot& cases;
  const casebase::Snapshot& donors;
  const diagnosis::Catalog& catalog;
  std::vector<std::string> plans;  ///< To start from.
  int budget = 0;                  ///< Of each line.
  double least_likeness = 0;
  /// Plays a batch, or looks it up.
  std::function<Bouts(const std::string& name, const std::function<std::vector<Fixture>()>& games,
                      std::size_t size)>
      play;
  /// The name for what comes of a plan.
  std::function<std::string(int line, const std::string& plan)> name;
  std::function<void(int line, const Lineage&)> on_batch;

  /// It takes the plan that comes in `rank`, from 0, on its games.
  [[nodiscard]] Lineage run(int line, std::string starts, int rank, Dealer dealer,
                            support::Random random) const;
};

}  // namespace jalad::training
