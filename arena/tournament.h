#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"

namespace jalad::arena {

enum class KeptTraces { all, losses, none };
constexpr auto names(KeptTraces /*tag*/) { return std::array{"all", "losses", "none"}; }

struct Tournament {
  Fixture common;  ///< The player, slots, first seed, difficulty and length.
  std::vector<std::string> maps;
  std::vector<std::string> opponents;
  int games = 1;  ///< Seeds for each map, opponent and order of slots.
  int jobs = 1;
  KeptTraces traces = KeptTraces::none;  ///< "losses" keeps every game that was not won.
  support::Path out;
};

struct Row {
  Fixture fixture;
  std::optional<Report> report;  ///< Absent if the engine failed.
  std::string error;
};

/// Plays every game, and gives the rows in an order that does not depend on `jobs`. An engine
/// failure costs only its own game. `on_row` is called after each, by one thread at a time.
std::vector<Row> run_tournament(
    Arena& arena, const Tournament& tournament,
    const std::function<void(const Row& row, int done, int total)>& on_row);

}  // namespace jalad::arena
