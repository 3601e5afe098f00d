#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "behaviors/behavior.h"
#include "behaviors/sensors.h"
#include "support/name_map.h"

namespace jalad::behaviors {

/// The words that behaviors are written in: the rules' roles, the sensors, and the goals.
/// The rules must outlive it.
class Vocabulary {
 public:
  /// With the standard sensors and the bundled goals.
  explicit Vocabulary(const game::Rules& rules);

  void add(Sensor sensor);
  /// Throws InputError if a different goal has that name, unless that is a bundled one that
  /// `means done`. Those came after release 1, when users were free to take their names.
  void add(const Goal& goal);
  /// Makes room for another definition. A bundled goal stays.
  void remove_goal(const std::string& name);

  [[nodiscard]] const game::Rules& rules() const { return *rules_; }
  /// These two throw InputError, with a suggestion, for an unknown name.
  [[nodiscard]] const Sensor& sensor(const std::string& name) const;
  [[nodiscard]] const Goal& goal(const std::string& name) const;

  /// By name.
  [[nodiscard]] const std::map<std::string, Sensor>& sensors() const { return sensors_.all(); }
  [[nodiscard]] const std::map<std::string, Goal>& goals() const { return goals_.all(); }

  /// The success condition of a goal with these arguments.
  [[nodiscard]] Condition success(const Call& goal) const;
  /// Likewise the condition that halts it, if it has one.
  [[nodiscard]] std::optional<Condition> halt(const Call& goal) const;
  [[nodiscard]] int read(const Operand& operand, const game::View& view) const;
  [[nodiscard]] int read_sensor(const Call& call, const game::View& view) const;
  [[nodiscard]] bool holds(const Condition& condition, const game::View& view) const;
  /// The same, for the units that the sensors of a group are to speak of.
  [[nodiscard]] bool holds_for(const Party* party, const Condition& condition,
                               const game::View& view) const;
  [[nodiscard]] int number(const Term& term, const game::View& view,
                           const Party* party = nullptr) const;
  [[nodiscard]] bool advances(const Aim& aim, const Call& sensor) const;
  [[nodiscard]] bool advances(const Aim& aim, const Condition& condition) const;

 private:
  [[nodiscard]] int value(const Call& call, const game::View& view, const Party* party) const;
  [[nodiscard]] int value(const Operand& operand, const game::View& view, const Party* party) const;

  const game::Rules* rules_;
  support::NameMap<Sensor> sensors_;
  support::NameMap<Goal> goals_;
  std::set<std::string> yielding_;  // The goals that another of their name can replace.
};

/// The goals that the planner itself raises.
Call win_goal();
Call have_goal(int count, const std::string& role);
Call gather_goal(game::Resource resource, int workers);
Call food_goal(int spare);
Call open_path_goal();

Call count_of(const std::string& units);

}  // namespace jalad::behaviors
