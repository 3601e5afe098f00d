#include "arena/opponents/army_plans.h"

#include <fmt/format.h>

#include <algorithm>

#include "arena/opponents/sea_plans.h"
#include "behaviors/unit_class.h"
#include "game/fog.h"
#include "game/spatial.h"

namespace jalad::opponents {

namespace {

using namespace std::chrono_literals;
using game::Unit;

/// Workers fight a raider that is this near, if they are this many to each.
constexpr int militia_reach = 7;
constexpr int militia_odds = 4;
constexpr game::Cycle cutting_pause = 3s;

game::Units raiders(const Beliefs& now) {
  return behaviors::UnitClass(now.view.rules(), "threat").enemies(now.view);
}

game::Units at_home(const Beliefs& now, const std::string& units) {
  const auto& attacks = now.memory.attacks;
  return game::only(behaviors::UnitClass(now.view.rules(), units).own(now.view),
                    [&](const Unit& unit) {
                      return std::none_of(attacks.begin(), attacks.end(), [&](const auto& attack) {
                        return game::contains(attack.units, unit.id);
                      });
                    });
}

game::Units strikers(Beliefs& now) {
  return at_home(now, can_field_the_mix(now) ? now.strategy.strikers : "army");
}

const Unit* nearest_raider(const Beliefs& now, const Unit& worker, const game::Units& all) {
  const Unit* raider = nearest_victim(now.view, worker, all);
  return raider != nullptr && steps(raider->tile, worker.tile) <= militia_reach ? raider : nullptr;
}

int army_size(const Strategy& strategy) {
  int size = 0;
  for (const auto& troops : strategy.army) size += troops.count;
  return size;
}

Labels army_label(const Beliefs& now) { return {fmt::format("army({})", army_size(now.strategy))}; }

}  // namespace

void send_scout(Beliefs& now) {
  const auto& view = now.view;
  auto& scout = now.memory.scout;
  const bool wanted = game::unlocated_enemies(view) > 0 && game::enemy_reachable(view);
  if (!scout && wanted && now.hands.own("worker") >= now.strategy.scout_at) {
    if (const Unit* chosen =
            game::least(now.hands.free_workers(), [](const Unit& one) { return one.amount; }))
      scout = chosen->id;
  }
  const Unit* unit = scout ? view.find(*scout) : nullptr;
  if (unit == nullptr) return;
  const auto place = wanted ? game::unexplored_place(view) : view.home();
  now.hands.taken.push_back(unit->id);
  if (unit->target != place && !view.inside(*unit)) {
    now.hands.give({.kind = game::OrderKind::move, .actors = {unit->id}, .tile = place},
                   {"scout_enemy"});
  }
  if (!wanted) scout.reset();
}

bool raided(Beliefs& now) { return !raiders(now).empty(); }

bool has_guards(Beliefs& now) { return !at_home(now, "army").empty(); }

Outcome send_guards(Beliefs& now) {
  auto& mission = now.memory.defense;
  if (!raided(now) || !has_guards(now)) {
    mission = 0;
    return raided(now) ? Outcome::failed : Outcome::done;
  }
  if (mission == 0) mission = ++now.memory.last_mission;
  now.missions.push_back({mission, defending, game::ids(at_home(now, "army")), "threat"});
  return Outcome::running;
}

bool workers_could_win(Beliefs& now) {
  const auto all = raiders(now);
  return game::count_if(now.view.own(), [&](const Unit& unit) {
           return now.view.type(unit).is_worker() && nearest_raider(now, unit, all) != nullptr;
         }) >= militia_odds * std::ssize(all);
}

Outcome call_up_workers(Beliefs& now) {
  const auto all = raiders(now);
  for (const Unit* worker : now.hands.free_workers()) {
    const Unit* raider = nearest_raider(now, *worker, all);
    if (raider == nullptr) continue;
    if (worker->idle() || now.view.gathering(*worker))
      now.hands.give(
          {.kind = game::OrderKind::attack, .actors = {worker->id}, .target = raider->id},
          {"defend"});
  }
  return Outcome::done;
}

bool wave_ready(Beliefs& now) {
  const int first_wave = now.strategy.first_wave;
  const auto& rash = now.memory.rash_wave;
  const int wave = now.memory.attacks.empty() ? rash.value_or(first_wave)
                   : rash                     ? first_wave
                                              : now.strategy.reinforcements;
  return now.hands.own("army") >= wave && std::ssize(strikers(now)) >= wave && !raided(now) &&
         (now.hands.own("transport") > 0 || !goes_by_sea(now));
}

Outcome launch_wave(Beliefs& now) {
  now.memory.attacks.push_back(
      {++now.memory.last_mission, attacking, game::ids(strikers(now)), "all"});
  return Outcome::done;
}

bool short_of_soldiers(Beliefs& now) {
  return now.hands.own("barracks") > 0 && now.hands.own("army") < army_size(now.strategy);
}

bool can_field_the_mix(Beliefs& now) {
  const auto& army = now.strategy.army;
  return !now.memory.lean.value_or(false) &&
         std::all_of(army.begin(), army.end(),
                     [&](const Troops& troops) { return now.hands.obtainable(troops.role); });
}

Outcome train_the_mix(Beliefs& now) {
  auto& hands = now.hands;
  const Troops* scarcest = nullptr;
  for (const auto& troops : now.strategy.army) {
    const int present = hands.planned(troops.role);
    if (present >= troops.count || !hands.unlocked(troops.role) ||
        hands.makers(troops.role).empty())
      continue;
    if (scarcest == nullptr ||
        present * scarcest->count < hands.planned(scarcest->role) * troops.count)
      scarcest = &troops;
  }
  if (scarcest != nullptr) hands.buy(scarcest->role, army_label(now));
  return Outcome::done;
}

Outcome train_plain_soldiers(Beliefs& now) {
  if (now.hands.planned("melee") < army_size(now.strategy)) now.hands.buy("melee", army_label(now));
  return Outcome::done;
}

bool cut_off(Beliefs& now) {
  const bool flies = now.strategy.strikers == "flyer" && can_field_the_mix(now);
  return !flies && 2 * now.hands.own("army") >= now.strategy.first_wave &&
         !game::enemy_reachable(now.view) && !goes_by_sea(now);
}

Outcome cut_a_way(Beliefs& now) {
  const auto& view = now.view;
  auto& cutters = now.memory.path_cutters;
  if (!cut_off(now)) {
    cutters.clear();
    return Outcome::done;
  }
  const auto trees = view.now() % cutting_pause < game::beat ? game::trees_in_the_way(view)
                                                             : std::vector<game::Tile>();
  if (trees.empty()) return Outcome::running;
  if (std::ssize(cutters) < now.strategy.path_cutters) {
    const Unit* worker = game::least(now.hands.free_workers(), [&](const Unit& unit) {
      return std::pair(view.gathering(unit) != game::Resource::wood, unit.amount);
    });
    if (worker != nullptr) cutters.push_back(worker->id);
  }
  for (const auto id : cutters) now.hands.fell(*view.find(id), trees[0]);
  return Outcome::running;
}

}  // namespace jalad::opponents
