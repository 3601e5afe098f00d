#include "game/threats.h"

#include <algorithm>

namespace jalad::game {
namespace {

/// In tiles, from a building.
constexpr int threat_radius = 8;
/// An ally's soldiers this near to its attackers are at hand.
constexpr int guard_distance = 20;
/// In percent of the attackers' hit points: what an ally needs to do without help, and what its
/// soldiers and ours must have together for help to be of any use.
constexpr int safe_percent = 150;
constexpr int hopeful_percent = 70;

int hit_points(const Units& units) {
  int sum = 0;
  for (const Unit* unit : units) sum += unit->hit_points;
  return sum;
}

}  // namespace

Units threats_to(const Units& buildings, const View& view) {
  Bounds base;
  for (const Unit* building : buildings) base.add(view.box(*building));
  return only(view.enemies(), [&](const Unit& enemy) {
    const auto& kind = view.type(enemy);
    const Box place = view.box(enemy);
    if (!kind.weapon || base.steps_to(place) > std::max(threat_radius, kind.weapon->range) ||
        !kind.is_soldier())
      return false;
    return any_of(buildings, [&](const Unit& own) {
      return in_reach(place, view.box(own), kind.weapon->range) ||
             (in_reach(place, view.box(own), threat_radius) &&
              (kind.domain == Domain::air ||
               view.terrain().region(enemy.tile) == view.terrain().region(own.tile)));
    });
  });
}

Units threats_to_allies(const View& view) {
  Units nearest;
  for (const int slot : view.me().allies) {
    const auto attackers = threats_to(
        only(view.allies(),
             [&](const Unit& unit) { return unit.owner == slot && view.type(unit).is_building(); }),
        view);
    if (attackers.empty()) continue;
    const Unit& middle = central(attackers);
    const int guards = hit_points(only(view.allies(), [&](const Unit& unit) {
      return view.type(unit).is_soldier() && steps(unit.tile, middle.tile) <= guard_distance;
    }));
    const int help = hit_points(only(view.own(), [&](const Unit& unit) {
      const auto& type = view.type(unit);
      return type.is_soldier() && type.can_hit(view.type(middle)) &&
             (type.domain == Domain::air ||
              view.terrain().region(unit.tile) == view.terrain().region(middle.tile));
    }));
    const int needed = hit_points(attackers);
    if (help > 0 && 100L * guards < long{safe_percent} * needed &&
        100L * (guards + help) >= long{hopeful_percent} * needed &&
        (nearest.empty() || steps(middle.tile, view.home()) < steps(nearest[0]->tile, view.home())))
      nearest = attackers;
  }
  return nearest;
}

}  // namespace jalad::game
