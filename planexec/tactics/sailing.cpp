#include "planexec/tactics/sailing.h"

#include "behaviors/unit_class.h"
#include "game/crossing.h"
#include "planexec/tactics/fighting.h"
#include "planexec/tactics/marching.h"

namespace jalad::tactics {
namespace {

using game::OrderKind;
using game::Tile;
using game::Unit;
using Urgency = Intent::Urgency;

/// A ship this many steps nearer to the target than the squad's middle waits for the others, unless
/// they are stuck.
constexpr int longest_lead = 8;
/// Within this many steps of its shipyard there is nowhere to retire to.
constexpr int harbor_radius = 8;
/// A target under the guns of so much more than the squad could beat is left alone.
constexpr int covering_margin = 2;

std::optional<Tile> harbor_of(Situation& now) {
  const auto& view = now.view;
  const Unit* yard = game::least(
      game::only(view.depots(), [&](const Unit& depot) { return view.type(depot).shore; }),
      [&](const Unit& depot) { return steps(depot.tile, now.squad.place); });
  return yard != nullptr ? std::optional(yard->tile) : std::nullopt;
}

bool can_get_at_it(Situation& now, const Unit& target) {
  const Unit* last = nullptr;
  return game::any_of(now.units, [&](const Unit& unit) {
    const bool repeated = last != nullptr && last->type == unit.type;
    last = &unit;
    return !repeated && can_get_at(now.view, unit, target);
  });
}

/// The enemies near that could strike the squad, and that it could strike back.
Fighters enemies_at_hand(Situation& now) {
  Fighters found;
  for (const auto& enemy : now.field.theirs()) {
    const Fighter& member = nearest(now.members(), enemy.tile());
    if (steps(member.tile(), enemy.tile()) > now.config.notice_distance ||
        enemy.blow(member) == 0 || now.view.hidden(*enemy.unit))
      continue;
    if (((enemy.sails() || enemy.flies()) || enemy.reaches(member, 1)) &&
        can_get_at_it(now, *enemy.unit))
      found.push_back(&enemy);
  }
  return found;
}

/// Whether towers that it could not beat stand guard over a target.
bool too_well_guarded(Situation& now, const Unit& target) {
  Fighters guards;
  for (const auto& enemy : now.field.theirs()) {
    if (enemy.fixed() && in_reach(enemy.box, now.view.box(target), enemy.range + covering_margin))
      guards.push_back(&enemy);
  }
  return now.config.avoid_threat && 100 * odds(now.members(), guards) < now.config.return_odds;
}

void choose_target(Situation& now) {
  const auto& view = now.view;
  auto& squad = now.squad;
  const auto targets = game::only(behaviors::UnitClass(view.rules(), squad.targets).enemies(view),
                                  [&](const Unit& one) {
                                    return squad.course.covers(one.tile) && !view.hidden(one) &&
                                           can_get_at_it(now, one) && !too_well_guarded(now, one);
                                  });
  const behaviors::UnitClass preferred(view.rules(),
                                       squad.course.prefers.empty() ? "all" : squad.course.prefers);
  const Unit* best = game::least(targets, [&](const Unit& one) {
    const auto& type = view.type(one);
    const int delay = type.is_warship() ? 0
                      : type.shore || type.domain == game::Domain::sea
                          ? now.config.building_delay
                          : 3 * now.config.building_delay;
    return std::pair(!preferred.includes(one.type), steps(one.tile, now.units[0]->tile) + delay);
  });
  squad.objective.target = best != nullptr ? std::optional(best->id) : std::nullopt;
  squad.objective.planned = view.now();
}

void sail_to(Situation& now, Tile tile) {
  const int room = game::ship_size * behaviors::room_for(now.units.size());
  for (const Unit* unit : now.units)
    now.intents.push_back({unit->id, Urgency::position, OrderKind::move, tile, {}, room});
}

}  // namespace

std::optional<Stance> choose_tack(Situation& now) {
  auto& squad = now.squad;
  if (!now.config.fight || now.members().empty() || squad.course.task == behaviors::Task::withdraw)
    return Stance::cruise;
  const auto foes = enemies_at_hand(now);
  const auto harbor = harbor_of(now);
  const bool at_bay = !harbor || steps(squad.place, *harbor) <= harbor_radius;
  if (squad.stance == Stance::retire && (!at_bay || foes.empty()) &&
      100 * odds(now.members(), now.feared()) < now.config.return_odds &&
      now.view.now() - squad.since < now.config.hold_patience)
    return Stance::retire;
  if (foes.empty()) return Stance::cruise;
  Fighters ours;
  for (const auto& one : now.field.ours()) {
    if (one.sails() && steps(one.tile(), squad.place) <= now.config.notice_distance)
      ours.push_back(&one);
  }
  // Ships get away more easily than soldiers, so they go sooner. An escort stays with its
  // transports.
  const bool flees = now.config.retreat && !at_bay && !squad.course.destination &&
                     2 * 100 * odds(ours, foes) < now.config.retreat_odds + now.config.return_odds;
  return flees ? Stance::retire : Stance::broadside;
}

void cruise(Situation& now) {
  auto& squad = now.squad;
  const auto& course = squad.course;
  if (!course.route.empty()) return sail_to(now, course.route.front());
  if (course.task == behaviors::Task::attack && squad.objective.stale(now.view, now.config))
    choose_target(now);
  const Unit* target = squad.objective.target ? now.view.find(*squad.objective.target) : nullptr;
  if (target == nullptr || now.view.hidden(*target) || now.view.inside(*target)) {
    if (course.destination) sail_to(now, *course.destination);
    return;
  }
  const Tile middle = central(now.units).tile;
  for (const Unit* unit : now.units) {
    if (!can_get_at(now.view, *unit, *target)) continue;
    if (now.config.gather && !now.stuck() &&
        steps(middle, target->tile) - steps(unit->tile, target->tile) > longest_lead) {
      now.intents.push_back({unit->id, Urgency::position, OrderKind::move, unit->tile, {}, 2});
    } else {
      now.intents.push_back({unit->id, Urgency::travel, OrderKind::attack, {}, target->id});
    }
  }
}

void broadside(Situation& now) {
  const auto foes = enemies_at_hand(now);
  Skirmish{now.members(), foes, now.field, now.squad.blender, now.config, now.intents}.shoot(
      now.members());
  for (const Fighter* member : now.members()) {
    Fighters within_reach;
    std::ranges::copy_if(foes, std::back_inserter(within_reach), [&](const Fighter* foe) {
      return can_get_at(now.view, *member->unit, *foe->unit);
    });
    if (!within_reach.empty())
      now.intents.push_back({member->unit->id,
                             Urgency::travel,
                             OrderKind::attack,
                             {},
                             nearest(within_reach, member->tile()).unit->id});
  }
  now.squad.objective = {};
}

void enter_retire(Situation& now) {
  now.squad.since = now.view.now();
  now.squad.feared.clear();
  for (const Fighter* foe : enemies_at_hand(now)) now.squad.feared.push_back(foe->unit->id);
}

void retire(Situation& now) {
  if (const auto harbor = harbor_of(now)) sail_to(now, *harbor);
}

}  // namespace jalad::tactics
