#pragma once

#include "learning/outings.h"

namespace jalad::learning {

/// The outings of units that were ordered to strike together, from the same place.
struct Company {
  std::vector<const Outing*> outings;
  game::Cycle ordered{};  ///< To strike.
  game::Tile from;        ///< Its last stop, or without one, its aim.

  [[nodiscard]] int size() const { return static_cast<int>(outings.size()); }
};

/// In the order in which they struck.
std::vector<Company> find_companies(const std::vector<Outing>& outings,
                                    const std::vector<Deed>& deeds);

/// A stop that most of a company made.
struct Waypoint {
  game::Place place;
  game::Place in_front;   ///< As far from the enemy's base, but on the way to it.
  game::Cycle ordered{};  ///< When the first was sent there.
  game::Cycle waited{};   ///< Once most had come.
  bool aside = false;     ///< A plain attack would not have come by there.
  bool near_enemy = false;
  std::vector<const Stop*> stops;
};

/// What a company did, as the states and its orders show it.
struct Conduct {
  std::vector<behaviors::Share> members;
  std::vector<Waypoint> waypoints;
  std::string prey;          ///< The role that it went for, if that was one which does not fight.
  bool sought_prey = false;  ///< It was sent at those from the first, and not just came upon them.
  game::Cycle contact{};     ///< When it met the enemy.
  int bearing = 0;           ///< From which it came, as Landmarks::bearing() gives it.
  /// If it was called back: when, and how it had fared by then.
  std::optional<game::Cycle> recalled;
  int losses = 0;
  int kills = 0;
  int odds = 0;
  game::Cycle end{};
};

Conduct conduct_of(const Company& company, const std::vector<Deed>& deeds,
                   const Demonstration& demonstration);

}  // namespace jalad::learning
