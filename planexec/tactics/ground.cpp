#include "planexec/tactics/ground.h"

#include <queue>

namespace jalad::tactics {
namespace {

using game::Tile;

/// What each tower adds to the cost of a step.
constexpr int threat_cost = 8;
constexpr int widest_choke = 6;

/// The tiles that can be walked on in a line through `tile`, as far as a choke could reach.
int breadth(const game::Grid<char>& open, Tile tile, Tile step) {
  int count = 1;
  for (const Tile way : {step, Tile{-step.x, -step.y}}) {
    for (Tile at = tile + way; count <= widest_choke && open.at(at, 0) != 0; at = at + way) ++count;
  }
  return count;
}

}  // namespace

Route safest_route(Field& field, const game::Grid<int>& distances, Tile start, game::Box target) {
  const auto& passable = field.passable();
  const auto& threat = field.threat();
  auto route = game::descend(distances, passable, target, start);
  if (std::any_of(route.begin(), route.end(), [&](Tile tile) { return threat[tile] > 0; })) {
    // A* from the target. The steps that are left are known exactly, so it keeps near the way.
    game::Grid<int> costs(passable.width(), passable.height(), game::unreachable);
    using Entry = std::tuple<int, int, Tile>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
    const auto reach = [&](Tile tile, int cost) {
      if (passable.at(tile, 0) == 0 || distances[tile] == game::unreachable) return;
      cost += 1 + threat_cost * threat[tile];
      if (cost >= costs[tile]) return;
      costs[tile] = cost;
      open.emplace(cost + distances[tile], distances[tile], tile);
    };
    target.grown(1).for_each([&](Tile tile) { reach(tile, 0); });
    while (!open.empty() && std::get<1>(open.top()) > 1) {
      const auto [total, left, tile] = open.top();
      open.pop();
      if (total - left > costs[tile]) continue;
      for (const Tile step : game::directions) reach(tile + step, costs[tile]);
    }
    if (!open.empty()) {
      route = {std::get<Tile>(open.top())};
      for (bool onward = true; onward && distance(target, {route.back()}) > 1;) {
        const Tile here = route.back();
        Tile best = here;
        for (const Tile step : game::directions) {
          if (costs.at(here + step, game::unreachable) < costs[best]) best = here + step;
        }
        onward = best != here;
        route.push_back(best);
      }
      return route;
    }
  }
  std::reverse(route.begin(), route.end());
  return route;
}

std::size_t place_on(const Route& route, Tile tile) {
  std::size_t best = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (steps(route[i], tile) <= steps(route[best], tile)) best = i;
  }
  return best;
}

std::optional<std::size_t> find_choke(const Route& route, std::size_t first,
                                      const game::Terrain& terrain) {
  for (auto i = first; i < route.size(); ++i) {
    for (const Tile across : {Tile{1, 0}, Tile{0, 1}, Tile{1, 1}, Tile{1, -1}}) {
      // Diagonal tiles are farther apart.
      const bool diagonal = across.x != 0 && across.y != 0;
      if (breadth(terrain.open(), route[i], across) <= widest_choke - (diagonal ? 2 : 0)) return i;
    }
  }
  return std::nullopt;
}

std::optional<Tile> firing_position(Field& field, const game::Grid<int>& distances,
                                    const Fighter& shooter, const Fighter& target) {
  const auto& passable = field.passable();
  std::optional<Tile> best;
  int lowest = game::unreachable;
  target.box.grown(shooter.range).for_each([&](Tile tile) {
    if (passable.at(tile, 0) == 0 || distances[tile] == game::unreachable) return;
    const int apart = distance(target.box, {tile});
    if (apart > shooter.range || apart <= target.range) return;
    int cost = 2 * steps(tile, shooter.tile()) + distances[tile];
    for (const Tile step : game::directions) cost += passable.at(tile + step, 0);
    if (cost >= lowest) return;
    for (const auto& tower : field.theirs()) {
      if (tower.fixed() && distance(tower.box, {tile}) <= tower.range) return;
    }
    best = tile;
    lowest = cost;
  });
  return best;
}

}  // namespace jalad::tactics
