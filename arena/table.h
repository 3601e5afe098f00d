#pragma once

#include "arena/arena.h"
#include "planexec/reflexes/program.h"
#include "support/clock.h"

// What the files of Arena share. arena.cpp makes engines and players, starting.cpp seats them for a
// new or a resumed game, and conducting.cpp plays that.
namespace jalad::arena {

/// A game that is ready for its next beat.
struct Arena::Table {
  support::Clock::time_point start = support::Clock::now();
  std::vector<std::shared_ptr<game::Player>> players;  ///< In the order of the lineup.
  support::Path map;
  std::unique_ptr<game::Engine> engine;
  traces::Trace past;
  Teams teams;
};

int humans_in(const Fixture& fixture);
/// One who plays in the engine's window, for whom nobody stands in.
bool seats_a_person(const Fixture& fixture);

/// Null if the reflexes are switched off.
std::shared_ptr<const reflexes::Program> compiled(const reflexes::ReflexConfig& config,
                                                  const game::Rules& rules);

}  // namespace jalad::arena
