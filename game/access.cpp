#include "game/access.h"

#include <algorithm>

#include "game/crossing.h"
#include "game/spatial.h"

namespace jalad::game {
namespace {

Access access_over(Ground ground) {
  switch (ground) {
    case Ground::forest: return Access::forest;
    case Ground::wall: return Access::wall;
    case Ground::rock: return Access::rock;
    default: return walkable(ground) ? Access::open : Access::none;
  }
}

constexpr int longest_step = 60;

/// Clearing a tile takes about as long as walking this many. A sapper clears several rocks.
int steps_through(Ground ground) {
  constexpr std::array<int, 6> by_access{1, 40, 30, 1, longest_step, 1};
  return by_access.at(static_cast<std::size_t>(access_over(ground)));
}

bool leads_there(TileSet passable, Tile from, const TileSet& goals) {
  for (Wave wave(std::move(passable), {{from}}); wave.spread();) {
    if (wave.has_just_reached(goals)) return true;
  }
  return false;
}

}  // namespace

Access access_to(const View& view, const Units& targets, bool by_sea) {
  const auto& terrain = view.terrain();
  const int home = terrain.region(view.home());
  if (any_of(targets, [&](const Unit& one) {
        return home != 0 && view.type(one).is_building() && land_region(view, one) == home;
      }))
    return Access::open;
  TileSet goals(terrain.width(), terrain.height());
  for (const Unit* target : targets) {
    // A wave also reaches the obstacles beside it, which these tiles are not.
    if (const auto tile = footing(view, *target)) goals.set(*tile, true);
  }
  TileSet passable = ground_between_mines(view);
  if (leads_there(passable, view.home(), goals)) return Access::open;
  for (const Access next : {Access::forest, Access::wall, Access::water, Access::rock}) {
    if (next == Access::water) {
      const auto washed =
          by_sea ? regions_by(terrain, seas_around(terrain, home)) : std::vector<int>();
      if (any_of(targets, [&](const Unit& one) {
            const int region = land_region(view, one);
            return region != home && contains(washed, region);
          }))
        return next;
      continue;
    }
    bool any = false;
    terrain.ground().for_each([&](Tile tile) {
      if (access_over(terrain.ground()[tile]) != next) return;
      passable.set(tile, true);
      any = true;
    });
    if (any && leads_there(passable, view.home(), goals)) return next;
  }
  return Access::none;
}

std::vector<Tile> obstacles_in_the_way(const View& view, Access hardest) {
  if (enemy_reachable(view)) return {};
  const auto& ground = view.terrain().ground();
  Grid<int> costs(ground.width(), ground.height(), unreachable);
  Grid<Tile> toward_enemy(ground.width(), ground.height());
  // The open tiles of each cost, in a ring that is longer than any step.
  std::array<std::vector<Tile>, longest_step + 1> ring;
  std::size_t open = 0;
  const auto reach = [&](Tile tile, int cost) {
    costs[tile] = cost;
    ring.at(cost % ring.size()).push_back(tile);
    ++open;
  };
  for (const Unit* mine : view.mines()) costs.fill(view.box(*mine), 0);
  for (const Unit* enemy : view.enemies()) {
    if (const auto tile = footing(view, *enemy)) reach(*tile, 0);
  }
  const Tile home = view.home();
  for (int cost = 0; open > 0 && costs[home] == unreachable; ++cost) {
    auto& tiles = ring.at(cost % ring.size());
    std::ranges::sort(tiles, {}, [](Tile tile) { return tile.x * largest_map_side + tile.y; });
    for (const Tile tile : tiles) {
      for (const Tile step : directions) {
        // A tile costs the same from every side, so the first way to it is the best.
        const Tile next = tile + step;
        if (costs.at(next, 0) != unreachable || access_over(ground[next]) > hardest) continue;
        toward_enemy[next] = tile;
        reach(next, cost + steps_through(ground[next]));
      }
    }
    open -= tiles.size();
    tiles.clear();
  }
  std::vector<Tile> obstacles;
  if (costs[home] == unreachable) return obstacles;
  for (Tile tile = home; costs[tile] > 0; tile = toward_enemy[tile]) {
    if (!walkable(ground[tile])) obstacles.push_back(tile);
  }
  return obstacles;
}

}  // namespace jalad::game
