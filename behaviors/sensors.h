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

/// A number that can be read off a state.
struct Sensor {
  enum class Argument { none, units, resource };

  std::string name;
  Argument argument = Argument::none;
  std::function<int(const game::View& view, const std::string& argument)> read;
  /// Whether an order moves the number the way goals want it. May be empty: none does.
  std::function<bool(const game::Rules& rules, const std::string& argument, const Aim& aim)>
      advanced_by;
};

/// Jalad's own, and then those that have been added.
std::vector<Sensor> standard_sensors();

/// Gives one more to every vocabulary that is made from now on. Call it before any thread starts.
void add_sensor(Sensor sensor);

/// The enemy soldiers and towers that could hit a unit within two steps.
game::Units dangers_to(const game::View& view, const game::Unit& unit);

/// How many of our workers are gathering a resource.
int gatherers(const game::View& view, game::Resource resource);

/// The gold that is left in the mines by our halls, finished or not.
int mine_gold(const game::View& view);
/// Those mines.
game::Units own_mines(const game::View& view);

}  // namespace jalad::behaviors
