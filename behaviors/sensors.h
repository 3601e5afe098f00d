#pragma once

#include <functional>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "game/view.h"

namespace jalad::behaviors {

/// What an order works on: its verb, and the role, resource or class that follows it.
struct Aim {
  Verb verb = Verb::train;
  std::string subject;

  auto operator<=>(const Aim&) const = default;
};

/// The units of a group or of one order, and how they have fared since that began.
struct Party {
  game::Units members;
  int losses = 0;
  int kills = 0;
  game::Cycle elapsed{};  ///< Since they arrived or met the enemy.
};

/// A number that can be read off a state.
struct Sensor {
  enum class Argument { none, units, resource };

  std::string name;
  Argument argument = Argument::none;
  std::function<int(const game::View& view, const std::string& argument)> read;
  /// Whether an order moves the number the way goals want it. May be empty: none does.
  std::function<bool(const game::Rules& rules, const std::string& argument, const Aim& aim)>
      advanced_by;
  /// The units that it counts. With this, it can be asked about a place.
  std::function<game::Units(const game::View& view, const std::string& argument)> counted;
  /// Takes the place of `read` where a group is meant.
  std::function<int(const game::View& view, const Party& party)> of_party;
  bool needs_party = false;    ///< It means nothing elsewhere.
  bool watches_enemy = false;  ///< No step of ours makes it rise.

  static constexpr std::tuple released{&Sensor::name, &Sensor::argument, &Sensor::read,
                                       &Sensor::advanced_by};
};

/// Jalad's own, and then those that have been added.
std::vector<Sensor> standard_sensors();

/// Gives one more to every vocabulary that is made from now on. Call it before any thread starts.
void add_sensor(Sensor sensor);

/// The enemy soldiers and towers that could hit a unit within two steps.
game::Units dangers_to(const game::View& view, const game::Unit& unit);

/// The enemies of a class that are in our half of the map, or are heading there.
game::Units approaching(const game::View& view, const std::string& units);
/// In percent of even: how a group would fare against the enemies around it, with the help of ours.
int odds_around(const game::View& view, const game::Units& members);

/// How many of our workers are gathering a resource.
int gatherers(const game::View& view, game::Resource resource);

/// The gold that is left in the mines by our halls, finished or not.
int mine_gold(const game::View& view);
/// Those mines.
game::Units own_mines(const game::View& view);

}  // namespace jalad::behaviors
