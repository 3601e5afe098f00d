#pragma once

#include <map>
#include <string>

#include "learning/demonstration.h"

namespace jalad::learning {

/// Numbers by name, such as how many there were of each role.
using Amounts = std::map<std::string, double>;

/// The units that came into the enemy's base at about the same time.
struct Incursion {
  game::Cycle start{};  ///< When they set out from home.
  Amounts roles;
  int size = 0;
  double returned = 0;  ///< The share of them that came back to our half of the map.
  int spread = 0;       ///< In degrees, between the sides that they came from.
  int bearing = 0;      ///< How far from the usual way they came, to either side.
  double lingered = 0;  ///< The seconds that they spent before the base.
};

/// How a game was played, in terms that do not depend on its map. It is read from the states alone,
/// so a person's game, a script's and the agent's are measured alike.
struct Profile {
  explicit Profile(const Demonstration& game);

  Amounts made;            ///< In the whole game.
  Amounts made_at_attack;  ///< Until the main incursion.
  /// For milestones such as "barracks 2": the seconds since the first hall stood, and the workers
  /// and soldiers that had been made by then.
  Amounts times;
  Amounts sizes;
  /// Buildings, and the soldiers that stood still, outside the base until then, such as "tower
  /// forward".
  Amounts places;
  Incursion first;
  Incursion main;
  int army = 0;     ///< The soldiers that had been made when that set out.
  int reserve = 0;  ///< Those who stayed at home.
};

}  // namespace jalad::learning
