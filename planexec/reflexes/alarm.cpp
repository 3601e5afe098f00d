#include "behaviors/intruders.h"
#include "behaviors/sensors.h"
#include "game/spatial.h"
#include "planexec/reflexes/acts.h"

namespace jalad::reflexes {
namespace {

using game::Tile;
using game::Unit;
using game::Units;
using game::View;

constexpr int flight = 7;
constexpr game::Cycle flight_loan{90};
/// Those this near to an intruder take part in the fight.
constexpr int fight_radius = 9;
/// Workers join a fight if it would otherwise be lost, and with them is this many times won.
constexpr double militia_odds = 1.5;
constexpr game::Cycle militia_loan{45};
constexpr int drift = 3;

/// By Lanchester's square law, against an enemy with this armor.
double strength(const Units& units, const View& view, int armor) {
  double hit_points = 0;
  double damage = 0;
  for (const Unit* unit : units) {
    const auto& weapon = *view.type(*unit).weapon;
    hit_points += unit->hit_points;
    damage += 1.0 * (std::max(1, weapon.basic_damage - armor) + weapon.piercing_damage) /
              std::max(1, weapon.period.count());
  }
  return hit_points * damage;
}

/// A tower is no task for a few, and is left alone until these could bring it down.
Units intruders_for(const Units& soldiers, const View& view) {
  auto all = behaviors::intruders(view);
  const auto is_tower = [&](const Unit& enemy) {
    return view.type(enemy).is_building() && view.type(enemy).weapon && enemy.complete();
  };
  const auto towers = game::only(all, is_tower);
  if (towers.empty() || strength(soldiers, view, view.type(*towers[0]).armor) >=
                            militia_odds * strength(towers, view, 0))
    return all;
  return game::only(all, [&](const Unit& enemy) { return !is_tower(enemy); });
}

/// The end of the straight run that gains most distance, and that stays nearest to home among
/// equals.
std::optional<Tile> refuge_from(const Units& dangers, const Unit& worker, const View& view,
                                const game::Passable& passable) {
  std::optional<Tile> best;
  int highest = -game::unreachable;
  for (const Tile step : game::directions) {
    Tile tile = worker.tile;
    for (int i = 0; i < flight && passable.at(tile + step, 0) != 0; ++i) tile = tile + step;
    const auto away = [&](const Unit& enemy) { return steps(enemy.tile, tile); };
    const int value = 4 * away(*game::least(dangers, away)) - steps(tile, view.home());
    if (tile != worker.tile && value > highest) std::tie(best, highest) = std::pair(tile, value);
  }
  return best;
}

}  // namespace

bool Alarm::flee(Moment& now) {
  const auto& view = now.view;
  const auto before = std::exchange(refuges, {});
  std::optional<game::Passable> passable;
  const auto armed = game::only(
      view.enemies(), [&](const Unit& enemy) { return enemy.target && view.type(enemy).weapon; });
  for (const Unit* worker : now.workers()) {
    if (game::contains(militia, worker->id) && now.loans.contains(worker->id)) continue;
    const auto hunts = [&](const Unit& enemy) {
      return enemy.target && steps(*enemy.target, worker->tile) <= 1;
    };
    if (!game::any_of(armed, hunts)) continue;
    const auto dangers = behaviors::dangers_to(view, *worker);
    if (!game::any_of(dangers, hunts) || !now.can_order(*worker)) continue;
    now.borrow(*worker, flight_loan);
    const auto last = before.find(worker->id);
    if (last != before.end() && !worker->idle() && steps(last->second, worker->tile) > 2) {
      refuges.insert(*last);
      continue;
    }
    if (!passable) passable = game::passable_tiles(view);
    if (const auto tile = refuge_from(dangers, *worker, view, *passable)) {
      refuges[worker->id] = *tile;
      now.order({.kind = game::OrderKind::move, .actors = {worker->id}, .tile = tile});
    }
  }
  return !refuges.empty();
}

bool Alarm::answer(Moment& now) {
  const auto& view = now.view;
  const auto idle = game::only(view.own(), [&](const Unit& unit) {
    return unit.idle() && view.type(unit).is_soldier() && now.free(unit);
  });
  const auto enemies = idle.empty() ? Units() : intruders_for(idle, view);
  std::map<Tile, std::vector<game::UnitId>> groups;
  for (const Unit* soldier : idle) {
    if (const Unit* victim = nearest_victim(view, *soldier, enemies))
      groups[victim->tile].push_back(soldier->id);
  }
  // They are not borrowed, so the plan can take them over at any time.
  for (auto& [tile, soldiers] : groups)
    now.order({.kind = game::OrderKind::attack, .actors = std::move(soldiers), .tile = tile});
  return !groups.empty();
}

bool Alarm::rally(Moment& now) {
  const auto& view = now.view;
  const auto before = std::exchange(militia, {});
  const auto enemies = game::only(behaviors::intruders(view), [&](const Unit& enemy) {
    return !view.type(enemy).is_building();
  });
  const auto joining = game::only(view.own(), [&](const Unit& unit) {
    if (!view.type(unit).weapon || !unit.complete()) return false;
    const Unit* victim = nearest_victim(view, unit, enemies);
    return victim != nullptr &&
           steps(victim->tile, unit.tile) <=
               (view.type(unit).is_building() ? view.type(unit).weapon->range : fight_radius) &&
           !view.inside(unit);
  });
  if (joining.empty()) return false;
  const auto regulars =
      game::only(joining, [&](const Unit& unit) { return !view.type(unit).is_worker(); });
  const int armor = view.type(*enemies[0]).armor;
  const double theirs = strength(enemies, view, 0);
  if (strength(regulars, view, armor) >= theirs ||
      strength(joining, view, armor) < (before.empty() ? militia_odds : 1) * theirs)
    return false;

  for (const Unit* worker : joining) {
    if (!view.type(*worker).is_worker() || !now.claims.free(worker->id) || !now.can_order(*worker))
      continue;
    militia.push_back(worker->id);
    now.borrow(*worker, militia_loan);
    const Unit& victim = *nearest_victim(view, *worker, enemies);
    if (!game::contains(before, worker->id) || worker->idle() || !worker->target ||
        steps(*worker->target, victim.tile) > drift)
      now.order({.kind = game::OrderKind::attack, .actors = {worker->id}, .target = victim.id});
  }
  return !militia.empty();
}

}  // namespace jalad::reflexes
