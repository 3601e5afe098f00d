#include "opponents/scripted_army.h"

#include "behaviors/unit_class.h"

namespace jalad::opponents {
namespace {

/// A script has no goal tree, so a mission's node says only which label its orders get.
enum Purpose { attacking = 1, defending = 2 };

}  // namespace

std::vector<game::Command> ScriptedArmy::act(const game::View& view) {
  for (auto& attack : attacks_)
    std::erase_if(attack.units, [&](game::UnitId id) { return view.find(id) == nullptr; });
  if (std::erase_if(attacks_, [](const auto& attack) { return attack.units.empty(); }) > 0)
    rash_wave_.reset();
  const auto home = game::ids(
      game::only(behaviors::UnitClass(view.rules(), "army").own(view), [&](const game::Unit& unit) {
        return std::none_of(attacks_.begin(), attacks_.end(), [&](const auto& attack) {
          return game::contains(attack.units, unit.id);
        });
      }));

  const bool threatened = !behaviors::UnitClass(view.rules(), "threat").enemies(view).empty();
  const int wave = attacks_.empty() ? rash_wave_.value_or(first_wave_)
                   : rash_wave_     ? first_wave_
                                    : reinforcements_;
  if (!threatened && std::ssize(home) >= wave)
    attacks_.push_back({++last_mission_, attacking, home, "all"});
  auto missions = attacks_;
  if (threatened) {
    defense_ = {defense_.id != 0 ? defense_.id : ++last_mission_, defending, home, "threat"};
    missions.push_back(defense_);
  } else {
    defense_ = {};
  }

  auto simple = tactics::TacticsConfig::plain();
  simple.gather = true;
  auto commands = squads_.act(view, missions, simple);
  for (auto& command : commands) {
    command.goals = {std::exchange(command.node, 0) == defending ? "defend" : "destroy(all)"};
    command.layer = "script";
    command.origin.clear();
  }
  return commands;
}

}  // namespace jalad::opponents
