#include "arena/opponents/commander.h"

#include "arena/opponents/army_plans.h"
#include "arena/opponents/base_plans.h"
#include "arena/opponents/sea_plans.h"

namespace jalad::opponents {

namespace {

/// The first in rank has the first call on resources and units.
enum class Goal { defend, attack, settle, feed, hire, expand, develop, recruit, open_path, gather };

const Repertoire<Goal, Beliefs>& repertoire() {
  static const Repertoire<Goal, Beliefs> all(
      {
          {Goal::defend, raided},
          {Goal::attack, wave_ready},
          {Goal::settle, homeless},
          {Goal::feed, hungry},
          {Goal::hire, short_of_workers},
          {Goal::expand, mines_run_low},
          {Goal::develop, project_due},
          {Goal::develop, has_a_shipyard},
          {Goal::recruit, short_of_soldiers},
          {Goal::open_path, cut_off},
          {Goal::gather, has_workers},
      },
      {
          {Goal::defend, send_guards, has_guards},
          {Goal::defend, call_up_workers, workers_could_win},
          {Goal::attack, launch_wave},
          {Goal::settle, build_first_hall},
          {Goal::feed, build_farm},
          {Goal::hire, train_worker},
          {Goal::expand, build_hall_by_new_mine},
          {Goal::develop, see_to_the_sea, has_a_shipyard},
          {Goal::develop, begin_projects},
          {Goal::recruit, train_the_mix, can_field_the_mix},
          {Goal::recruit, train_plain_soldiers},
          {Goal::open_path, cut_a_way},
          {Goal::gather, share_out_workers},
      });
  return all;
}

void forget_the_dead(Memory& memory, const game::View& view) {
  const auto dead = [&](game::UnitId id) { return view.find(id) == nullptr; };
  std::erase_if(memory.path_cutters, dead);
  for (auto& attack : memory.attacks) std::erase_if(attack.units, dead);
  if (std::erase_if(memory.attacks, [](const auto& attack) { return attack.units.empty(); }) > 0)
    memory.rash_wave.reset();
}

}  // namespace

std::vector<game::Command> Commander::act(const game::View& view) {
  forget_the_dead(memory_, view);
  Beliefs beliefs{strategy_, memory_, view, {memory_.works, view}};
  beliefs.hands.taken = memory_.path_cutters;
  send_scout(beliefs);
  repertoire().step(mind_, beliefs);

  auto missions = memory_.attacks;
  missions.insert(missions.end(), beliefs.missions.begin(), beliefs.missions.end());
  auto simple = tactics::TacticsConfig::plain();
  simple.gather = true;
  simple.cast = strategy_.casts;
  ferry_attackers(beliefs, missions);
  for (auto& command : squads_.act(view, missions, simple)) {
    const auto label = command.order.kind == game::OrderKind::cast
                           ? "use(" + command.order.spell + ")"
                       : command.node == defending ? "defend"
                       : command.node == shelling  ? "shell"
                                                   : "destroy(all)";
    beliefs.hands.give(std::move(command.order), {label});
  }
  return std::move(beliefs.hands.commands);
}

}  // namespace jalad::opponents
