#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "casebase/episode.h"
#include "game/engine.h"
#include "support/json.h"
#include "traces/trace.h"

namespace jalad::arena {

/// A game is a draw after an hour of game time.
constexpr game::Cycle usual_length{108'000};

using support::get;

struct Match {
  traces::Header header;
  /// In the order of the header's players. Null for a slot that the engine plays.
  std::array<game::Player*, 2> players{};
  game::Cycle max_cycles = usual_length;
  std::vector<traces::Sink*> sinks;
  /// Called each beat after the players have decided, for progress and scenarios.
  std::function<void(game::Engine&)> on_beat;
  /// Called before each beat, when the game can be saved; `last` when it stops at max_cycles.
  std::function<void(bool last)> between_beats;
  /// Asked after on_beat. If it says yes, the game is abandoned.
  std::function<bool()> left;
  /// Of a resumed game, the beats before the engine's present one. They count as if played now.
  std::span<const traces::Frame> past;
  std::vector<game::Player*> others;  ///< After `players`, in a game of more than two.

  static constexpr std::tuple released{&Match::header, &Match::players, &Match::max_cycles,
                                       &Match::sinks,  &Match::on_beat, &Match::between_beats,
                                       &Match::left,   &Match::past};
};

/// A game from the first player's side.
struct Report {
  game::Result result = game::Result::draw;
  bool abandoned = false;  ///< A person left the game, so it is a draw.
  game::Cycle cycles{};
  int seed = 0;
  std::string engine;
  std::string state_hash;
  std::map<std::string, int> produced;  ///< Finished units, buildings and upgrades, by name.
  int orders = 0;
  int refused = 0;
  double wall_seconds = 0;
  std::vector<double> decision_ms;             ///< Of each beat, in rising order.
  std::vector<casebase::NewEpisode> episodes;  ///< Of a game that was played to learn from.

  [[nodiscard]] support::Json json() const;
};

/// Plays to the end. If that throws, the sinks are first told why the game broke off.
Report play_match(game::Engine& engine, const game::Rules& rules, const Match& match);

/// Of a game that has been recorded to its end. It has no times.
Report report_on(const traces::Trace& trace, const game::Rules& rules);

}  // namespace jalad::arena
