#pragma once

#include <vector>

#include "analysis/diagnosis/diagnosis.h"
#include "arena/experiments/statistics.h"
#include "arena/repair/retake.h"

namespace jalad::arena {

/// A finding's cause comes before it, so a what-if should begin this much earlier.
constexpr game::Cycle head_start = std::chrono::seconds(60);

struct Supposition {
  PlayedGame game;
  std::vector<diagnosis::Remedy> remedies;  ///< Each is tried by itself.
  game::Cycle from{};  ///< The game is resumed at the last beat not after this.
  int seeds = 8;
  int jobs = 1;
  std::function<void(int done, int total)> on_progress;  ///< Called by one thread at a time.
};

/// How the games of one continuation went.
struct Outcomes {
  int games = 0;
  int wins = 0;
  int losses = 0;
  int draws = 0;
  long mean_cycles = 0;

  static Outcomes of(const std::vector<Report>& reports);

  void fields(auto&& visit) {
    visit("games", games);
    visit("wins", wins);
    visit("losses", losses);
    visit("draws", draws);
    visit("mean_cycles", mean_cycles);
  }
};

struct WhatIf {
  game::Cycle from{};
  std::vector<Report> unchanged;           ///< For each seed.
  std::vector<std::vector<Report>> fixed;  ///< For each remedy, and each seed.

  /// What one of the remedies does to the win rate.
  [[nodiscard]] Estimate change(std::size_t remedy) const;
  /// `fixes` are what was tried, and `first` is the number of the first of them.
  [[nodiscard]] support::Json json(const std::vector<diagnosis::Proposal>& fixes,
                                   int first = 1) const;
};

/// Plays a game again up to a cycle, and on from there with new seeds: as it was, and with each
/// remedy. Throws InputError if the cases do not lead to the trace's state.
WhatIf what_if(const Supposition& supposition, const game::Rules& rules, Venue venue);

}  // namespace jalad::arena
