#include "game/spatial.h"

#include "game/access.h"
#include "game/oil.h"

namespace jalad::game {
namespace {

/// Most depots have their sources this near, which spares a search of the whole map.
constexpr int near_depot = 12;

std::optional<Tile> best_tree(const View& view, const Grid<int>& from_depots, Tile worker) {
  std::optional<Tile> best;
  int lowest = unreachable;
  const auto& forest = view.terrain().forest();
  forest.for_each_in(forest.whole(), [&](Tile tile) {
    if (from_depots[tile] == unreachable) return;
    // The way to the depot is walked with every load, and the worker's way there only once.
    const int cost = 4 * from_depots[tile] + steps(tile, worker);
    if (cost >= lowest) return;
    if (any_of(view.own(), [&](const Unit& unit) { return unit.target == tile; })) return;
    best = tile;
    lowest = cost;
  });
  return best;
}

}  // namespace

Passable passable_tiles(const View& view) {
  Passable passable = view.terrain().open();
  for (const Unit* building : view.all_buildings()) passable.fill(view.box(*building), 0);
  return passable;
}

TileSet passable_set(const View& view) {
  TileSet passable = view.terrain().open_tiles();
  for (const Unit* building : view.all_buildings()) passable.fill(view.box(*building), false);
  return passable;
}

Grid<int> walk_distances(const Passable& passable, const std::vector<Box>& sources, int limit) {
  if (limit < 0) return {passable.width(), passable.height(), unreachable};
  return std::move(Distances(TileSet(passable), sources).up_to(limit));
}

int steps_to_enemy(const View& view) {
  const auto& open = view.terrain().open_tiles();
  TileSet enemies(open.width(), open.height());
  int as_the_crow_flies = unreachable;
  for (const Unit* enemy : view.enemies()) {
    enemies.fill({enemy->tile}, true);
    as_the_crow_flies = std::min(as_the_crow_flies, steps(enemy->tile, view.home()));
  }
  Wave wave(open, {{view.home()}});
  while (wave.steps() < as_the_crow_flies || !wave.has_just_reached(enemies)) {
    if (!wave.spread()) return unreachable;
  }
  return wave.steps();
}

int nearest_in(const Grid<int>& distances, Box box) {
  int nearest = unreachable;
  const int right = std::min(distances.width(), box.corner.x + box.size);
  const int bottom = std::min(distances.height(), box.corner.y + box.size);
  for (int y = std::max(0, box.corner.y); y < bottom; ++y) {
    for (int x = std::max(0, box.corner.x); x < right; ++x)
      nearest = std::min(nearest, distances[{x, y}]);
  }
  return nearest;
}

std::vector<Tile> descend(const Grid<int>& distances, const Passable& passable, Box from,
                          std::optional<Tile> source) {
  const auto straighter = [&](Tile a, Tile b) {
    const auto off = [&](Tile tile) {
      return std::abs(tile.x - source->x) + std::abs(tile.y - source->y);
    };
    return source && off(a) < off(b);
  };
  std::vector<Tile> path;
  for (int height = unreachable;;) {
    std::optional<Tile> lowest;
    from.grown(1).for_each([&](Tile tile) {
      if (passable.at(tile, 0) == 0 || distances[tile] > height) return;
      if (distances[tile] == height && !(lowest && straighter(tile, *lowest))) return;
      height = distances[tile];
      lowest = tile;
    });
    if (!lowest) return path;
    path.push_back(*lowest);
    from = {*lowest};
  }
}

bool enemy_reachable(const View& view) {
  const int region = view.terrain().region(view.home());
  const auto on_our_land = [&](const Unit& enemy) {
    return view.type(enemy).domain == Domain::land && view.terrain().region(enemy.tile) == region;
  };
  if (any_of(view.enemies(), [&](const Unit& enemy) {
        return view.type(enemy).is_building() && on_our_land(enemy);
      }))
    return true;
  // The last workers can have come out behind a mine.
  const auto stragglers = only(view.enemies(), on_our_land);
  if (stragglers.empty() ||
      !any_of(stragglers, [&](const Unit& enemy) { return view.type(enemy).is_worker(); }))
    return !stragglers.empty();
  Distances walks(ground_between_mines(view), {{view.home()}});
  return any_of(stragglers,
                [&](const Unit& enemy) { return walks.nearest({enemy.tile}) < unreachable; });
}

TileSet ground_between_mines(const View& view) {
  TileSet open = view.terrain().open_tiles();
  for (const Unit* mine : view.mines()) open.fill(view.box(*mine), false);
  return open;
}

std::vector<Tile> trees_in_the_way(const View& view) {
  return obstacles_in_the_way(view, Access::forest);
}

std::optional<Order> harvest_order(const View& view, const Unit& worker, Resource resource) {
  if (resource == Resource::oil)
    return view.type(worker).is_tanker() ? haul_order(view, worker) : std::nullopt;
  const int region = view.terrain().region(worker.tile);
  std::vector<Box> depots;
  const bool homeless = !any_of(view.depots(), std::mem_fn(&Unit::complete));
  for (const Unit* depot : view.depots()) {
    // A load of wood takes nearly as long to cut as a hall to build.
    if ((depot->complete() || (resource == Resource::wood && homeless)) &&
        contains(view.type(*depot).stores, resource) &&
        (region == 0 || view.terrain().region(depot->tile) == region))
      depots.push_back(view.box(*depot));
  }
  if (depots.empty()) return std::nullopt;
  Distances from_depots(passable_set(view), depots);
  for (const int limit : {near_depot, unreachable}) {
    const auto& distances = from_depots.up_to(limit);
    Order order{.kind = OrderKind::harvest, .actors = {worker.id}};
    if (resource == Resource::wood) {
      order.tile = best_tree(view, distances, worker.tile);
    } else {
      const auto way = [&](const Unit& mine) {
        return view.is_an_allys(mine) ? unreachable : nearest_in(distances, view.box(mine));
      };
      const Unit* mine = least(view.mines(), way);
      if (mine != nullptr && way(*mine) < unreachable) order.target = mine->id;
    }
    if (order.tile || order.target) return order;
  }
  return std::nullopt;
}

}  // namespace jalad::game
