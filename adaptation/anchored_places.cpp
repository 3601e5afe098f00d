#include "adaptation/anchored_places.h"

#include <algorithm>

#include "game/walls.h"

namespace jalad::adaptation {
namespace {

using game::Box;
using game::Tile;
using game::Unit;

constexpr int search_radius = 14;
// What a site costs: for each tile from the place, for each tile nearer to the anchor than that
// is, or the square of those farther, for touching a building, and for being where the enemy walks
// or shoots.
constexpr int astray_cost = 10;
constexpr int anchor_cost = 15;
constexpr int touching_cost = 8;
constexpr int exposed_cost = 60;
constexpr int chance_cost = 5;
/// In tiles: the enemy's miners walk between a mine and a hall this near to it.
constexpr int miners_walk = 10;
/// A wall's gate may lengthen the way through it by this many steps.
constexpr int longest_detour = 20;

bool exposed(Box site, const game::View& view) {
  return game::any_of(view.enemies(), [&](const Unit& enemy) {
    const auto& type = view.type(enemy);
    const Box box = view.box(enemy);
    if (in_reach(box, site, type.weapon && !type.is_worker() ? type.weapon->range : 1)) return true;
    return type.is_hall() && game::any_of(view.mines(), [&](const Unit& mine) {
             game::Bounds lane;
             lane.add({box.center()});
             lane.add({view.box(mine).center()});
             return in_reach(box, view.box(mine), miners_walk) && lane.steps_to(site) <= 1;
           });
  });
}

/// Our buildings on a barrier's line, and those that touch them.
game::Units wall_so_far(const game::Barrier& barrier, const game::View& view) {
  game::Units wall;
  for (auto size = wall.size() - 1; std::exchange(size, wall.size()) != wall.size();) {
    for (const Unit* building : view.buildings()) {
      const Box box = view.box(*building);
      const auto on_the_line = [&](Tile tile) { return box.contains(tile); };
      if (!game::contains(wall, building) && !view.type(*building).is_hall() &&
          (std::any_of(barrier.line.begin(), barrier.line.end(), on_the_line) ||
           game::any_of(wall, [&](const Unit& part) { return in_reach(view.box(part), box, 1); })))
        wall.push_back(building);
    }
  }
  return wall;
}

/// Whether all the ground that can be walked to from home still can, and not by a far longer way.
bool leaves_a_gate(Box site, game::Passable passable, const game::Grid<int>& before,
                   const game::View& view) {
  passable.fill(site, 0);
  const auto after = game::walk_distances(passable, {Box{view.home()}.grown(2)});
  bool open = true;
  passable.for_each([&](Tile tile) {
    open = open && (passable[tile] == 0 || after[tile] - before[tile] <= longest_detour);
  });
  return open;
}

}  // namespace

std::optional<Tile> site_at(const game::Place& place, game::TypeId building,
                            const game::Survey& survey, const game::View& view,
                            support::Random& random) {
  const auto spot = game::Landmarks(view).locate(place);
  const int size = view.rules()[building].size;
  const int wanted = distance(spot.anchor, {spot.tile});
  game::Distances on_foot(view.terrain().open_tiles(), {{spot.tile}});
  std::optional<std::pair<int, Tile>> best;
  Box{spot.tile}.grown(search_radius).for_each([&](Tile corner) {
    const Box site{corner, size};
    if (!survey.good_site(building, corner) || survey.from_home(site) == game::unreachable) return;
    const int walk = on_foot.nearest({site.center()}, 2 * search_radius);
    if (walk == game::unreachable) return;
    const int beyond = distance(spot.anchor, {site.center()}) - wanted;
    const int cost = astray_cost * std::max(walk, game::distance({site.center()}, {spot.tile})) +
                     anchor_cost * (beyond > 0 ? beyond * beyond : -beyond) +
                     (survey.crowded(site) ? touching_cost : 0) +
                     (exposed(site, view) ? exposed_cost : 0) + random.below(chance_cost);
    if (!best || cost < best->first) best = {cost, corner};
  });
  return best ? std::optional(best->second) : std::nullopt;
}

std::optional<Tile> site_across(const game::Place& place, game::TypeId building,
                                const game::Survey& survey, const game::View& view) {
  const auto barrier = barrier_at(place, game::Landmarks(view));
  const auto wall = wall_so_far(barrier, view);
  const int size = view.rules()[building].size;
  const auto before = game::walk_distances(survey.passable(), {Box{view.home()}.grown(2)});
  // It grows from one end, so that it is all of a piece and the gate is at the other.
  const Tile start = barrier.open.empty() ? barrier.spot.tile : barrier.open.front();
  std::vector<std::tuple<bool, long, int, Tile>> sites;
  Box{barrier.spot.tile}.grown(search_radius).for_each([&](Tile corner) {
    const Box site{corner, size};
    if (!survey.clear_site(building, corner) || nearest_in(before, site) == game::unreachable)
      return;
    const auto closed = std::count_if(barrier.open.begin(), barrier.open.end(),
                                      [&](Tile tile) { return site.contains(tile); });
    const bool joins =
        game::any_of(wall, [&](const Unit& part) { return in_reach(view.box(part), site, 1); });
    if (closed == 0 && !joins && !wall.empty()) return;
    const Tile off = site.center() - (closed > 0 ? start : barrier.spot.tile);
    const bool outside = dot(site.center() - barrier.spot.tile, barrier.spot.heading) > 0;
    // Of the first building, being at the end matters more than how much it closes.
    sites.emplace_back(
        !joins && (closed == 0 || !wall.empty()), wall.empty() ? 0 : -closed,
        dot(off, off) - 2 * closed + (outside && closed == 0 ? search_radius * search_radius : 0),
        corner);
  });
  std::sort(sites.begin(), sites.end());
  for (const auto& site : sites) {
    if (leaves_a_gate({std::get<Tile>(site), size}, survey.passable(), before, view))
      return std::get<Tile>(site);
  }
  return std::nullopt;
}

}  // namespace jalad::adaptation
