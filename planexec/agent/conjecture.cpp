#include "planexec/agent/conjecture.h"

#include <algorithm>

#include "game/fog.h"
#include "game/landmarks.h"
#include "game/legality.h"

namespace jalad::agent {
namespace {

using game::Tile;
using game::Unit;

/// A base that was seen this lately is taken to be known.
constexpr game::Cycle fresh_look{900};
/// In tiles from the enemy's home.
constexpr int farthest_site = 20;
/// The ids of made-up units leave room for those of ours that have just died.
constexpr int spare_ids = 64;

/// Units that can stand in for one another.
enum class Sort { hall, worker, soldier, building, other };

Sort sort_of(const game::Type& type) {
  return type.is_hall()                                        ? Sort::hall
         : type.is_worker()                                    ? Sort::worker
         : type.is_soldier()                                   ? Sort::soldier
         : type.is_building() && !type.shore && !type.built_on ? Sort::building
                                                               : Sort::other;
}

int weight_of(const game::Type& type) {
  return sort_of(type) == Sort::building ? type.cost.gold + type.cost.wood : 1;
}

/// The nearest site to a place on its land that leaves a way round the building.
std::optional<Tile> site_near(const game::View& view, game::TypeId type, Tile place) {
  const int size = view.rules()[type].size;
  const auto& terrain = view.terrain();
  std::vector<Tile> corners;
  game::Box{place}.grown(farthest_site).for_each([&](Tile corner) {
    if (terrain.region(corner) == terrain.region(place)) corners.push_back(corner);
  });
  const game::Unit* mine =
      game::least(view.mines(), [&](const Unit& one) { return steps(one.tile, place); });
  const bool hall = view.rules()[type].is_hall() && mine != nullptr;
  std::ranges::stable_sort(corners, {}, [&](Tile corner) {
    const game::Box site{corner, size};
    return steps(site.center(), place) + (hall ? 3 * distance(site, view.box(*mine)) : 0);
  });
  const auto found = std::ranges::find_if(corners, [&](Tile corner) {
    return can_place(view, type, corner) &&
           !game::any_of(view.all_buildings(), [&](const Unit& other) {
             const auto& kind = view.type(other);
             return in_reach(view.box(other), {corner, size},
                             !hall && (kind.is_mine() || kind.is_hall()) ? 3 : 1);
           });
  });
  return found != corners.end() ? std::optional(*found) : std::nullopt;
}

void match_ours(game::State& state, const game::View& view, int enemy, Tile home) {
  const auto& rules = view.rules();
  std::map<Sort, int> known;
  for (const auto& unit : state.units)
    known[sort_of(rules[unit.type])] += unit.owner == enemy ? weight_of(rules[unit.type]) : 0;
  auto models = view.own();
  std::ranges::stable_sort(models, {}, [&](const Unit* one) { return sort_of(view.type(*one)); });
  int id = static_cast<int>(state.units.back().id) + spare_ids;
  for (const Unit* model : models) {
    const auto& type = view.type(*model);
    if (sort_of(type) == Sort::other || (known[sort_of(type)] -= weight_of(type)) >= 0) continue;
    const auto kind = rules.resolve(type.name, state.player(enemy).race).value_or(model->type);
    const auto tile = type.is_building() ? site_near({state, rules, enemy}, kind, home) : home;
    if (tile)
      state.units.push_back({game::UnitId{++id}, kind, enemy, *tile, rules[kind].hit_points});
  }
}

}  // namespace

void fill_in_the_unseen(game::State& state, const game::View& view, int enemy) {
  const auto bases = enemy_bases(view);
  const Unit& seat = **std::ranges::find(bases, enemy, &Unit::owner);
  const bool presumed = seat.known == game::Known::presumed;
  const Tile home = presumed && !view.type(seat).is_hall() ? seat.tile : view.box(seat).center();
  std::erase_if(state.units, [&](const Unit& unit) { return unit.known == game::Known::presumed; });
  for (auto unit : view.fog()->missing) {
    unit.tile = home;
    unit.activity = game::Activity::idle;
    if (unit.owner == enemy && !view.type(unit).is_ship()) state.units.push_back(unit);
  }
  std::ranges::sort(state.units, {}, &Unit::id);
  for (auto& unit : state.units) unit.known = game::Known::seen;
  if (view.type(seat).is_hall() && (presumed || staleness(view, home) > fresh_look))
    match_ours(state, view, enemy, home);
}

}  // namespace jalad::agent
