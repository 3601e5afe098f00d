#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/experiments/experiment.h"
#include "arena/repair/keep_list.h"
#include "arena/repair/trials.h"

namespace jalad::arena {

/// Wins out of some games.
struct Record {
  int wins = 0;
  int games = 0;

  [[nodiscard]] double rate() const { return games > 0 ? 1.0 * wins / games : 0; }
  void fields(auto&& visit) {
    visit("wins", wins);
    visit("games", games);
  }
};

/// A fix that was tried.
struct Attempt {
  behaviors::Behavior behavior;  ///< After it.
  std::string pattern;
  std::string fix;
  std::string diff;
  /// Without and with it: on the games that chose it, and if it came so far, on new ones.
  std::array<Record, 2> choosing;
  std::optional<std::array<Record, 2>> confirming;
  bool kept = false;
};

struct Improvement {
  Record before;  ///< These two are of the same games, which chose nothing.
  Record after;
  int games = 0;
  std::vector<Attempt> attempts;
};

/// Plays, diagnoses, and tries the likeliest fixes on the same games. The best is kept if it also
/// wins more on new seeds, and then it goes round again, until no fix is left or the budget is
/// spent. A fix that wins no more but does clearly better is carried along, in case it needs a
/// second one. `games` gives the maps, opponents and first seed. It tries no fix that touches
/// what is in `keep`, and changes no case base.
Improvement improve(const casebase::Snapshot& cases, const Experiment& games, int budget,
                    Trials& trials, const std::function<void(int games)>& on_progress = {},
                    const KeepList& keep = {});

}  // namespace jalad::arena
