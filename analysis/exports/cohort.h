#pragma once

#include <map>
#include <string>
#include <vector>

#include "analysis/diagnosis/diagnosis.h"
#include "analysis/exports/game_digest.h"

namespace jalad::exports {

/// What the report on a run compares of one finished game.
struct GameOutline {
  /// The game must have a result, and at least one state.
  explicit GameOutline(const GameDigest& digest);

  game::Result result;
  std::map<std::string, std::vector<long>> figures;  ///< Each at the cycles of a Series.
  std::vector<std::string> plans;                    ///< In the order in which it followed them.
  diagnosis::Diagnosis diagnosis;
};

/// Compares the wins and losses among some games, such as those of one configuration.
class Cohort {
 public:
  void add(const GameOutline& game);
  /// As ide/web/src/report/data.ts describes it.
  [[nodiscard]] support::Json json(const std::string& name) const;

 private:
  using Curves = std::vector<std::vector<long>>;  // One for each game.

  struct Opening {
    std::map<game::Result, int> results;
    int games = 0;
    int changed = 0;
  };
  struct Blame {
    double sum = 0;
    int games = 0;
  };

  [[nodiscard]] support::Json courses_json() const;

  std::map<game::Result, std::map<std::string, Curves>> curves_;
  std::size_t longest_ = 0;
  std::map<std::string, Opening> openings_;
  std::vector<int> changes_;  // Games, by their number of changes of plan.
  std::map<std::string, Blame> blame_;
  diagnosis::Census census_;
  std::map<std::string, std::string> descriptions_;  // By pattern.
};

}  // namespace jalad::exports
