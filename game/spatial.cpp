#include "game/spatial.h"

#include <memory>
#include <queue>

namespace jalad::game {
namespace {

/// Cutting a tree takes about as long as walking this many tiles.
constexpr int steps_per_tree = 40;

/// Most depots have their sources this near, which spares a search of the whole map.
constexpr int near_depot = 12;

std::optional<Tile> best_tree(const View& view, const Grid<int>& from_depots, Tile worker) {
  std::optional<Tile> best;
  int lowest = unreachable;
  from_depots.for_each([&](Tile tile) {
    if (from_depots[tile] == unreachable || view.terrain()[tile] != Ground::forest) return;
    // The way to the depot is walked with every load, and the worker's way there only once.
    const int cost = 4 * from_depots[tile] + steps(tile, worker);
    if (cost >= lowest) return;
    if (count_if(view.own(), [&](const Unit& unit) { return unit.target == tile; }) > 0) return;
    best = tile;
    lowest = cost;
  });
  return best;
}

}  // namespace

Passable passable_tiles(const View& view) {
  Passable passable = view.terrain().open();
  for (const auto& unit : view.units()) {
    if (view.type(unit).is_building()) passable.fill(view.box(unit), 0);
  }
  return passable;
}

Grid<int> walk_distances(const Passable& passable, const std::vector<Box>& sources, int limit) {
  // Most of a game's time goes here. The search runs on a grid with a border that counts as seen,
  // and queues without a branch, since whether a neighbor is new cannot be predicted.
  const int width = passable.width();
  const int stride = width + 2;
  Grid<int> distances(width, passable.height(), unreachable);
  Grid<std::int16_t> unseen(stride, passable.height() + 2);
  for (int y = 1; y <= passable.height(); ++y) std::fill_n(&unseen[{1, y}], width, 1);
  struct Entry {
    int bordered;
    int plain;
  };
  const auto queue = std::make_unique_for_overwrite<Entry[]>(width * passable.height() + 1);
  int tail = 0;
  const auto visit = [&, flags = unseen.data()](Entry entry) {
    queue[tail] = entry;
    tail += std::exchange(flags[entry.bordered], 0);
  };
  for (const Box& source : sources) {
    source.for_each([&](Tile tile) {
      if (distances.contains(tile))
        visit({(tile.y + 1) * stride + tile.x + 1, tile.y * width + tile.x});
    });
  }
  for (int head = 0, distance = 0; head < tail && distance <= limit; ++distance) {
    for (const int end = tail; head < end; ++head) {
      const Entry here = queue[head];
      distances.data()[here.plain] = distance;
      if (distance > 0 && passable.data()[here.plain] == 0) continue;
#pragma GCC unroll 8
      for (const Tile step : directions)
        visit({here.bordered + step.y * stride + step.x, here.plain + step.y * width + step.x});
    }
  }
  return distances;
}

int nearest_in(const Grid<int>& distances, Box box) {
  int nearest = unreachable;
  box.for_each([&](Tile tile) { nearest = std::min(nearest, distances.at(tile, unreachable)); });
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
  return count_if(view.enemies(), [&](const Unit& enemy) {
           return view.type(enemy).domain == Domain::land &&
                  view.terrain().region(enemy.tile) == region;
         }) > 0;
}

std::vector<Tile> trees_in_the_way(const View& view) {
  const auto& ground = view.terrain().ground();
  Grid<int> costs(ground.width(), ground.height(), unreachable);
  Grid<Tile> toward_enemy(ground.width(), ground.height());
  using Entry = std::pair<int, Tile>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (const Unit* enemy : view.enemies()) {
    if (view.type(*enemy).domain != Domain::land) continue;
    costs[enemy->tile] = 0;
    open.emplace(0, enemy->tile);
  }
  while (!open.empty() && open.top().second != view.home()) {
    const auto [cost, tile] = open.top();
    open.pop();
    if (cost > costs[tile]) continue;
    for (const Tile step : directions) {
      const Tile next = tile + step;
      const Ground there = view.terrain()[next];
      if (!walkable(there) && there != Ground::forest) continue;
      const int total = cost + (there == Ground::forest ? steps_per_tree : 1);
      if (total >= costs[next]) continue;
      costs[next] = total;
      toward_enemy[next] = tile;
      open.emplace(total, next);
    }
  }
  std::vector<Tile> trees;
  if (open.empty() || enemy_reachable(view)) return trees;
  for (Tile tile = view.home(); costs[tile] > 0; tile = toward_enemy[tile]) {
    if (ground[tile] == Ground::forest) trees.push_back(tile);
  }
  return trees;
}

std::optional<Order> harvest_order(const View& view, const Unit& worker, Resource resource) {
  std::vector<Box> depots;
  for (const Unit* depot : view.depots()) {
    if (depot->complete() && contains(view.type(*depot).stores, resource))
      depots.push_back(view.box(*depot));
  }
  if (depots.empty() || resource == Resource::oil) return std::nullopt;
  const auto passable = passable_tiles(view);
  for (const int limit : {near_depot, unreachable}) {
    const auto distances = walk_distances(passable, depots, limit);
    Order order{.kind = OrderKind::harvest, .actors = {worker.id}};
    if (resource == Resource::wood) {
      order.tile = best_tree(view, distances, worker.tile);
    } else {
      const auto way = [&](const Unit& mine) { return nearest_in(distances, view.box(mine)); };
      const Unit* mine = least(view.mines(), way);
      if (mine != nullptr && way(*mine) < unreachable) order.target = mine->id;
    }
    if (order.tile || order.target) return order;
  }
  return std::nullopt;
}

}  // namespace jalad::game
