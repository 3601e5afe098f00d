#pragma once

#include <map>
#include <memory>
#include <vector>

#include "game/presumptions.h"
#include "game/sight.h"

namespace jalad::game {

/// What one player believes of a game under fog, as a state that a View can be made of. It is the
/// only way from the truth to a player, and it depends on nothing but the states that it was given.
///
/// The player knows the map: its ground, mines and oil as they were at the start, and its start
/// places. It sees what observe() gives, and the death of what it had in sight. The game tells all
/// who has been beaten, and shows on the minimap whoever has been without a hall for 30 seconds.
/// The rules must outlive it.
class Beliefs {
 public:
  Beliefs(const Rules& rules, int slot, std::vector<Tile> starts, Eyes eyes = Eyes::team)
      : rules_(&rules), slot_(slot), eyes_(eyes), presumptions_(std::move(starts)) {}

  /// Takes each state of the game in turn. The result is valid until the next call.
  const State& update(const State& truth);

 private:
  struct Memory {
    Unit unit;
    Cycle seen{};
    Tile heading;  ///< Of its last step.
    bool missing = false;
  };

  /// What the game has announced of a player.
  struct Standing {
    bool in_the_game = false;
    bool has_hall = false;
    std::optional<Cycle> revealed_from;
  };

  void learn_the_map(const State& truth);
  void hear_announcements(const State& truth);
  void see_the_ground(const State& truth, const TileSet& in_sight);
  void see_the_players(const State& truth, const Sight& sight);
  void see_the_units(const State& truth, Sight& sight);
  /// Whether a unit that is not in sight is still to be remembered.
  bool recall(Memory& memory, const State& truth, const TileSet& in_sight) const;
  [[nodiscard]] bool revealed(int slot) const;
  /// The dots on the minimap, of which a player knows only the place and the size until it has
  /// looked.
  std::vector<Unit> dots(const State& truth, const View& known, const TileSet& in_sight);

  const Rules* rules_;
  int slot_;
  Eyes eyes_;
  State state_;
  Looks looks_;
  std::map<UnitId, Memory> memories_;
  std::map<int, Standing> standings_;
  std::shared_ptr<const Terrain> true_terrain_;
  std::vector<GroundChange> unseen_changes_;
  std::map<UnitId, TypeId> identified_;  // The dots that have been looked at.
  Presumptions presumptions_;
};

}  // namespace jalad::game
