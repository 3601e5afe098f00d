#include "game/fighter.h"

#include <algorithm>

namespace jalad::game {
namespace {

/// Odds are kept within this factor of even.
constexpr double hopeless = 100;
/// One that nobody can hit counts as this many that take a hit point a cycle. A flyer counts as
/// none then, as there is no getting away from it, and so does a ship, as it cannot follow.
constexpr double out_of_reach = 10;

Fighter fighter_of(const Unit& unit, const View& view) {
  const auto& type = view.type(unit);
  const auto& weapon = *type.weapon;
  Fighter fighter{&unit,
                  &type,
                  view.box(unit),
                  weapon.range,
                  type.armor,
                  weapon.basic_damage,
                  weapon.piercing_damage};
  for (const auto upgrade : view.player(unit.owner).researched) {
    for (const auto& effect : view.rules()[upgrade].effects) {
      if (!contains(effect.applies_to, type.name)) continue;
      for (const auto& change : effect.changes) improve(fighter, change);
    }
  }
  return fighter;
}

double time_to_kill(const Fighters& victims, const Fighters& killers) {
  std::vector<std::pair<const Type*, double>> rates;
  double time = 0;
  for (const Fighter* victim : victims) {
    auto known = std::find_if(rates.begin(), rates.end(),
                              [&](const auto& one) { return one.first == victim->type; });
    if (known == rates.end()) {
      double rate = 0;
      for (const Fighter* killer : killers) rate += killer->rate(*victim);
      known = rates.emplace(rates.end(), victim->type, rate);
    }
    if (known->second > 0) {
      time += victim->unit->hit_points / known->second;
    } else if (!victim->flies() && !victim->sails()) {
      time += victim->unit->hit_points * out_of_reach;
    }
  }
  return time;
}

}  // namespace

double Fighter::blow(const Fighter& other) const {
  if (!type->can_hit(*other.type)) return 0;
  return mean_damage * (std::max(basic_damage - other.armor, 1) + piercing_damage);
}

bool Fighter::reaches(const Fighter& other, int slack) const {
  if (steps(tile(), other.tile()) > range + slack + box.size + other.box.size) return false;
  const int apart = distance(box, other.box);
  return apart <= range + slack && apart >= type->weapon->min_range - slack &&
         type->can_hit(*other.type);
}

std::vector<Fighter> fighters_among(const Units& units, const View& view,
                                    const std::vector<UnitId>& called_up) {
  std::vector<Fighter> all;
  all.reserve(units.size());
  std::vector<Fighter> kinds;
  for (const auto* unit : units) {
    const auto& type = view.type(*unit);
    if (!type.weapon || !unit->complete() ||
        !(type.is_soldier() || type.is_building() || type.is_ship() ||
          contains(called_up, unit->id)) ||
        view.aboard(*unit) != nullptr)
      continue;
    auto kind = std::find_if(kinds.begin(), kinds.end(),
                             [&](const Fighter& one) { return one.type == &type; });
    auto& added =
        all.emplace_back(kind != kinds.end() ? *kind : kinds.emplace_back(fighter_of(*unit, view)));
    added.unit = unit;
    added.box.corner = unit->tile;
    if (!unit->charms[Charm::bloodlust]) continue;
    added.basic_damage *= 2;
    added.piercing_damage *= 2;
  }
  return all;
}

double odds(const Fighters& ours, const Fighters& theirs) {
  if (theirs.empty()) return hopeless;
  const double they_last = time_to_kill(theirs, ours);
  const double we_last = time_to_kill(ours, theirs);
  if (we_last == 0 && !ours.empty()) return hopeless;
  return std::clamp(we_last / std::max(1.0, they_last), 1 / hopeless, hopeless);
}

const Fighter& nearest(const Fighters& fighters, Tile tile) {
  return **std::min_element(fighters.begin(), fighters.end(),
                            [&](const Fighter* a, const Fighter* b) {
                              return steps(a->tile(), tile) < steps(b->tile(), tile);
                            });
}

const Fighter& middle(const Fighters& fighters) {
  Tile sum;
  for (const Fighter* one : fighters) sum = sum + one->tile();
  const int count = static_cast<int>(fighters.size());
  return nearest(fighters, {sum.x / count, sum.y / count});
}

}  // namespace jalad::game
