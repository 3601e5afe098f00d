#pragma once

#include <stop_token>
#include <string>

#include "planexec/agent/agent.h"

namespace jalad::agent {

/// Where a game that is played forward is stopped and judged, if neither side has a clear lead.
struct Limits {
  game::Cycle last_cycle{};
  long work = std::numeric_limits<long>::max();  ///< In units played for a beat.
};

struct PlayedOut {
  traces::RehearsedGame game;  ///< For the first player.
  long work = 0;
  double opposition = 0;  ///< As game::Opposition measures it.
};

/// Lets two agents play on in an engine, in the two slots, and keeps no trace.
PlayedOut play_out(const Playing& playing, std::array<Agent, 2> players, std::array<int, 2> slots,
                   const Limits& limits, const std::stop_token& stop = {});

/// The result that a game with this score had.
game::Result result_of(double score);

/// A rehearsal that is ready to run. It holds its own copy of everything, so any thread can run it.
struct RehearsalTask {
  Agent agent;  ///< As it stands. It does not rehearse.
  game::Position position;
  Change change;
  RehearsalConfig config;
  int budget = 0;  ///< Of work, as the configuration counts it.
  std::shared_ptr<const Stage> stage;
  std::map<std::string, double> at_the_opening;  ///< The values that plans got then.

  /// Plays a shortlist of plans against models of the enemy, and halves the list each round. The
  /// result has no plans if there is nothing to choose between. It depends on no seed and no clock.
  [[nodiscard]] traces::Rehearsal run(const std::stop_token& stop = {}) const;
};

}  // namespace jalad::agent
