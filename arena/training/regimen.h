#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/match/match.h"

namespace jalad::training {

/// With the cases, the rules and the configuration, this decides a training completely.
struct Regimen {
  static constexpr int least_budget = 100;
  static constexpr int most_budget = 10'000'000;
  static constexpr int most_lines = 1000;

  std::vector<std::string> maps;  ///< Without any, Jalad's own.
  /// Each can end in "@" and a difficulty. Without any, the usual league.
  std::vector<std::string> opponents;
  std::vector<std::string> resources;  ///< Levels, or "default". Each map is played with each.
  std::optional<int> difficulty;       ///< Of the opponents that have none of their own.
  bool fog = false;
  game::Cycle max_cycles = arena::usual_length;
  int seed = 1;
  int budget = 10'000;       ///< In games.
  std::optional<int> lines;  ///< Searches that are independent of one another.
  /// The plans to start from, or their demonstrations. Without any, all that are switched on.
  std::vector<std::string> from;
  /// The least that a trained plan must keep of the plan that it came from. Unless it is given,
  /// character is kept if there is only one plan to start from.
  std::optional<double> likeness;
  std::string name;  ///< For the trained plans. Without one, each is called after its ancestor.

  /// Throws InputError for what is out of range.
  void check() const;
  /// The options of `jalad train` that give it.
  [[nodiscard]] std::string options() const;
};

}  // namespace jalad::training
