#pragma once

#include <map>
#include <string>
#include <vector>

#include "arena/opponents/hands.h"
#include "arena/opponents/model.h"
#include "planexec/tactics/squads.h"

namespace jalad::opponents {

/// Plays by a timetable. Its clock stands while a wave that is due lacks soldiers, as a stock AI's
/// script waits for a force. At the end, it makes and sends the last waves again.
class Mimic {
 public:
  explicit Mimic(Timetable timetable);

  std::vector<game::Command> act(const game::View& view);

  void saved(auto&& keep) {
    keep("timetable", timetable_);
    keep("waves", waves_);
    keep("clock", clock_);
    keep("furthest", furthest_);
    keep("held", held_);
    keep("next_wave", next_wave_);
    keep("last_transfer", last_transfer_);
    keep("works", works_);
    keep("attacks", attacks_);
    keep("last_mission", last_mission_);
    keep("squads", squads_);
  }

 private:
  struct Wave {
    game::Cycle due{};
    std::map<std::string, int> soldiers;

    void saved(auto&& keep) {
      keep("due", due);
      keep("soldiers", soldiers);
    }
  };

  void keep_time(const game::View& view, game::Units& at_home);
  void buy(Hands& hands) const;
  /// Research does not wait for the clock, as a script asks for it long before.
  [[nodiscard]] game::Cycle time_for(const game::Type& product, const game::View& view) const;
  /// How many more of a role it wants at this time.
  [[nodiscard]] int lack(const Series& series, const Hands& hands) const;
  void share_out_workers(Hands& hands);

  Timetable timetable_;
  std::vector<Wave> waves_;
  game::Cycle clock_{};
  game::Cycle furthest_{};  // That the clock has been.
  game::Cycle held_{};      // For how long it has stood.
  int next_wave_ = 0;
  game::Cycle last_transfer_{};
  Works works_;
  std::vector<behaviors::Mission> attacks_;
  int last_mission_ = 1;  // The first is the defense.
  tactics::Squads squads_;
};

}  // namespace jalad::opponents
