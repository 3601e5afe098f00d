#pragma once

#include <functional>
#include <string>
#include <vector>

#include "arena/experiments/tournament.h"

namespace jalad::arena {

/// A round robin: each two players meet on every map, with every seed, from both slots.
class League {
 public:
  /// The opponents of `games` are the players, and its one configuration is that of every agent.
  /// Throws InputError for what is missing or out of range.
  explicit League(Experiment games);

  /// The one that was played in a folder, as far as it came.
  static League read(const support::Path& folder);
  /// Where in a league's folder a player meets those after it. They count from 0.
  static support::Path round_folder(const support::Path& folder, std::size_t player);

  [[nodiscard]] int total() const;

  /// Plays it, or what is left of it. Each player's games against those after it are a tournament,
  /// with a folder of its own below that of `running`. `on_game` is called by one thread at a time.
  void run(const Venue& venue, const Running& running,
           const std::function<void(int done)>& on_game);

  /// The `players`, best first, with their ratings, and the tally of each of the `pairs`. Games
  /// that broke off are counted as `errors`, and not rated.
  [[nodiscard]] support::Json standings() const;
  /// The same as tables for people.
  [[nodiscard]] std::string text() const;

 private:
  struct Tally {
    int wins = 0;
    int losses = 0;
    int draws = 0;
    int errors = 0;
  };

  /// That of one player against those after it.
  [[nodiscard]] Experiment round(std::size_t player) const;
  [[nodiscard]] std::vector<std::vector<Tally>> tallies() const;

  Experiment games_;
  std::vector<Rows> rows_;  // By round.
};

}  // namespace jalad::arena
