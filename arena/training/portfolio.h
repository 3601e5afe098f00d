#pragma once

#include <string>
#include <vector>

#include "arena/training/grounds.h"

namespace jalad::training {

/// How a plan did in the league that ends a search, in which all play the same games.
struct Standing {
  std::string plan;
  Bouts bouts;
  std::vector<double> on_starts;  ///< Its score on each, which the others of its kind temper.
  int best_on = 0;                ///< The starts on which no other did better.
};

/// Fills in all but the `bouts`. `starts_played` has each game's place in `starts`. Among equals,
/// the earlier plan is the better.
void rank(std::vector<Standing>& standings, const std::vector<Start>& starts,
          const std::vector<std::size_t>& starts_played);

/// An episode for each plan and start, whose outcome says how near the plan came to the best there.
std::vector<casebase::NewEpisode> evidence_of(const std::vector<Standing>& standings,
                                              const std::vector<Start>& starts, const Arena& arena);

}  // namespace jalad::training
