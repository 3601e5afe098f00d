#pragma once

#include <map>
#include <set>
#include <vector>

#include "game/view.h"
#include "stratagus_bridge/files/replay_log.h"

namespace jalad::stratagus_bridge {

/// Says which units of a game stand for the ones that a log names by number. The numbers of a game
/// that has gone another way differ, so each goes to the oldest unit of its type that has none yet.
/// The rules must outlive this.
class Casting {
 public:
  /// `numbers` are the engine's own at the start, and `slots` those whose orders the log has.
  Casting(const std::vector<wargus_files::LogEntry>& entries, const game::State& start,
          std::map<int, game::UnitId> numbers, std::vector<int> slots, const game::Rules& rules);

  /// Null while there is no unit for it. With `borrow`, a unit that has a part already will do.
  const game::Unit* actor(const wargus_files::LogEntry& entry, const game::State& state,
                          bool borrow);
  /// Gives an order the target that comes nearest to the entry's. False if it needs one, and there
  /// is none.
  bool aim(game::Order& order, const wargus_files::LogEntry& entry, const game::Unit& actor,
           const game::View& view) const;
  /// The slot that a number was last cast in, if it has been.
  [[nodiscard]] std::optional<int> slot_of(int number) const;

 private:
  struct Part {
    game::UnitId unit{};
    int slot = 0;
    bool borrowed = false;
  };

  [[nodiscard]] bool suits(const game::Unit* unit, const std::string& type) const;
  [[nodiscard]] const game::Unit* known(int number, const game::View& view) const;

  const game::Rules& rules_;
  std::vector<int> slots_;
  std::map<int, game::UnitId> at_start_;  // Empty if the map's units have other numbers now.
  std::map<int, Part> parts_;
  std::set<game::UnitId> cast_;
};

}  // namespace jalad::stratagus_bridge
