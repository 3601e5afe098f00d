#include "planexec/tactics/formation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace jalad::tactics {
namespace {

using game::Tile;

/// How far from the front's middle a place can be.
constexpr int depth = 8;

/// The tiles that can be walked to from `start` within `depth` steps, nearest first.
std::vector<Tile> ground_around(Tile start, Field& field) {
  const auto& passable = field.passable();
  const auto& threat = field.threat();
  game::Grid<char> seen(2 * depth + 1, 2 * depth + 1);
  const auto local = [&](Tile tile) {
    return Tile{tile.x - start.x + depth, tile.y - start.y + depth};
  };
  std::vector<std::pair<Tile, int>> queue{{start, 0}};
  std::vector<Tile> tiles;
  seen[local(start)] = 1;
  for (std::size_t i = 0; i < queue.size(); ++i) {
    const auto [tile, away] = queue[i];
    if (passable.at(tile, 0) != 0) tiles.push_back(tile);
    if (away == depth) continue;
    for (const Tile step : game::directions) {
      const Tile next = tile + step;
      if (passable.at(next, 0) != 0 && threat[next] <= threat.at(start, 0) &&
          std::exchange(seen[local(next)], 1) == 0)
        queue.emplace_back(next, away + 1);
    }
  }
  return tiles;
}

}  // namespace

std::vector<Tile> line_up(const Fighters& members, Tile front, Tile heading, int width, int spacing,
                          Field& field) {
  // Scaled so that neighbors in a line are neighboring tiles, also on a diagonal.
  const double longer = std::max({1, std::abs(heading.x), std::abs(heading.y)});
  const double ahead_x = heading == Tile() ? 1 : heading.x / longer;
  const double ahead_y = heading.y / longer;
  const auto forward = [&](std::size_t i) {
    return members[i]->tile().x * ahead_x + members[i]->tile().y * ahead_y;
  };
  const auto sideways = [&](std::size_t i) {
    return members[i]->tile().y * ahead_x - members[i]->tile().x * ahead_y;
  };

  std::vector<std::size_t> order(members.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(members[a]->rank(), forward(b)) < std::pair(members[b]->rank(), forward(a));
  });

  auto free = ground_around(front, field);
  std::vector<Tile> places(members.size(), front);
  double back = 0;
  for (auto first = order.begin(); first != order.end() && !free.empty(); ++back) {
    const int rank = members[*first]->rank();
    if (first != order.begin() && members[first[-1]]->rank() != rank) back += spacing - 1;
    const auto last = std::find_if(first, first + std::clamp<long>(width, 1, order.end() - first),
                                   [&](std::size_t i) { return members[i]->rank() != rank; });
    // From left to right as they stand, so that their ways do not cross.
    std::stable_sort(first, last,
                     [&](std::size_t a, std::size_t b) { return sideways(a) < sideways(b); });
    for (double across = -0.5 * static_cast<double>(last - first - 1);
         first != last && !free.empty(); ++first, ++across) {
      const double x = front.x - back * ahead_x - across * ahead_y;
      const double y = front.y - back * ahead_y + across * ahead_x;
      const auto off = [&](Tile tile) {
        return (tile.x - x) * (tile.x - x) + (tile.y - y) * (tile.y - y);
      };
      auto best = free.begin();
      for (auto tile = free.begin(); tile != free.end() && off(*best) > 0.5; ++tile) {
        if (off(*tile) < off(*best)) best = tile;
      }
      places[*first] = *best;
      free.erase(best);
    }
  }
  return places;
}

}  // namespace jalad::tactics
