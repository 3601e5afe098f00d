#pragma once

#include <deque>

#include "stratagus_bridge/files/replay_reader.h"
#include "stratagus_bridge/greeting.h"
#include "stratagus_bridge/settings.h"
#include "stratagus_bridge/staged_map.h"
#include "stratagus_bridge/tracker.h"

namespace jalad::stratagus_bridge {

/// A log that is well formed cannot be played back with this engine, map and rules.
struct OutOfStep : support::InputError {
  OutOfStep(const support::Path& log, game::Cycle when, const std::string& why)
      : InputError("{}: {}", log.string(), why), cycle(when), cause(why) {}

  game::Cycle cycle;
  std::string cause;
};

/// The first cheat that was typed in a game, if there was one. Jalad runs none.
const wargus_files::LogEntry* first_cheat(const wargus_files::Replay& replay);

/// Throws InputError for an entry that no version of the engine would have written, and for
/// an AI script that is gone.
void check_entries(const wargus_files::Replay& replay);

/// Plays a native replay back on Stratagus, and proves as it goes that each entry ran. The engine
/// is given a log written anew from the data, without what anybody typed. The rules must outlive
/// it.
class Playback {
 public:
  /// The states hold `slot` and then all the others. `map` is the replay's.
  Playback(const Installation& installation, const game::Rules& rules,
           const wargus_files::Replay& replay, const support::Path& map, int slot);

  /// Goes on to the next state: one each beat from cycle 0, and one just before any orders. Two can
  /// be of the same cycle. Gives the orders that ran there, one for each entry. Throws OutOfStep
  /// when the game goes out of step with the log.
  std::vector<game::Order> advance();

  [[nodiscard]] std::string name() const { return greeting_.engine(); }
  [[nodiscard]] const game::State& state() const { return tracker_.state(); }
  /// The local player's result, once a trigger has ended the game.
  [[nodiscard]] std::optional<game::Result> verdict() const { return tracker_.verdict(); }
  [[nodiscard]] const Greeting& greeting() const { return greeting_; }
  [[nodiscard]] bool all_ran() const { return runs_.empty(); }

 private:
  using Run = std::vector<wargus_files::LogEntry>;  ///< Entries of one cycle and seed.

  void check_against_game() const;
  [[noreturn]] void out_of_step(const std::string& evidence) const;

  const game::Rules& rules_;
  const wargus_files::Replay& replay_;
  std::deque<Run> runs_;  // Those still to come.
  StagedMap map_;
  Session session_;
  Greeting greeting_;
  Tracker tracker_;
};

}  // namespace jalad::stratagus_bridge
