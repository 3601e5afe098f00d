#include "arena/training/portfolio.h"

#include <cmath>

namespace jalad::training {
namespace {

/// A start has few games, so those of the starts like it count as this many more.
constexpr double games_from_alike = 12;
constexpr double outcome_of_the_best = 0.95;
/// What an outcome loses for each point of score behind the best.
constexpr double cost_of_lagging = 2;

}  // namespace

void rank(std::vector<Standing>& standings, const std::vector<Start>& starts,
          const std::vector<std::size_t>& starts_played) {
  for (std::size_t start = 0; start < starts.size(); ++start) {
    for (auto& standing : standings) {
      Bouts here;
      Bouts alike;
      for (std::size_t game = 0; game < starts_played.size(); ++game) {
        if (starts_played[game] == start) here.push_back(standing.bouts[game]);
        if (starts[starts_played[game]].kind() == starts[start].kind())
          alike.push_back(standing.bouts[game]);
      }
      const auto played = static_cast<double>(here.size());
      standing.on_starts.push_back(
          (played * mean_score(here) +
           games_from_alike * mean_score(alike.empty() ? standing.bouts : alike)) /
          (played + games_from_alike));
    }
    ++std::ranges::max_element(standings, {}, [&](const Standing& one) {
        return one.on_starts[start];
      })->best_on;
  }
}

std::vector<casebase::NewEpisode> evidence_of(const std::vector<Standing>& standings,
                                              const std::vector<Start>& starts,
                                              const Arena& arena) {
  std::vector<casebase::NewEpisode> episodes;
  const auto features = arena.venue().features();
  for (std::size_t start = 0; start < starts.size(); ++start) {
    const auto situation =
        features->describe({starts[start].state, arena.rules(), starts[start].game.slots[0]});
    double best = 0;
    for (const auto& standing : standings) best = std::max(best, standing.on_starts[start]);
    for (const auto& standing : standings) {
      const double outcome =
          std::max(0.0, outcome_of_the_best - cost_of_lagging * (best - standing.on_starts[start]));
      episodes.push_back({.behavior = standing.plan,
                          .goal = behaviors::win_goal().name,
                          .outcome = std::round(outcome * 1000) / 1000,
                          .situation = situation,
                          .engine = arena::builtin_engine,
                          .opposition = 1});
    }
  }
  return episodes;
}

}  // namespace jalad::training
