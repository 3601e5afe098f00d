#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"

namespace jalad::arena {

/// The cases that the agent had from some beat of a game on.
struct Leg {
  game::Cycle from{};
  casebase::Snapshot cases;
  std::vector<std::string> restarted;              ///< The behaviors that it started anew there.
  std::optional<reflexes::ReflexConfig> reflexes;  ///< If it got others there.
};

/// A game of the agent, and what its trace does not say about how it was played.
struct PlayedGame {
  support::Path trace;
  std::string map;                             ///< If the trace's name for it does not find it.
  std::vector<Leg> legs;                       ///< Without any, the venue's cases played all of it.
  std::optional<casebase::Snapshot> opponent;  ///< An agent's cases, in place of its file's.
};

/// Plays a game again as far as some beat, so that it can go on from there in other ways.
class Retake {
 public:
  /// The beat is the last one not after `from`. The trace gives the engine and configuration.
  Retake(const PlayedGame& played, game::Cycle from, const game::Rules& rules, Venue venue);

  [[nodiscard]] game::Cycle from() const { return fork_.cycle; }
  /// The agent's at that beat.
  [[nodiscard]] const casebase::Snapshot& cases() const { return fork_.knowledge->cases; }
  [[nodiscard]] const reflexes::ReflexConfig& reflexes() const { return reflexes_; }
  [[nodiscard]] Arena& arena() { return *arena_; }

  /// The game going on as it did. Its last branch is at from(), and is there to be changed. Playing
  /// it throws InputError if the cases do not lead to the trace's state.
  [[nodiscard]] Fixture fixture() const;

 private:
  std::optional<Arena> arena_;
  Fixture fixture_;
  Branch fork_;
  reflexes::ReflexConfig reflexes_;
};

/// `present` with the edits since a game taken back, as far as its trace shows them: behaviors have
/// the text that it used, and are switched on only if it could choose them.
casebase::Snapshot cases_as_played(const traces::Trace& trace, casebase::Snapshot present);

/// The behaviors that are switched on in `before`, and are off, gone or reworded in `after`.
std::vector<std::string> changed_behaviors(const casebase::Snapshot& before,
                                           const casebase::Snapshot& after);

}  // namespace jalad::arena
