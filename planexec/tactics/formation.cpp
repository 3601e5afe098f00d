#include "planexec/tactics/formation.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace jalad::tactics {
namespace {

using game::Tile;

/// How far from the front's middle a place can be.
constexpr int depth = 8;
/// With less ground than this for each unit, they cannot get past one another to their places.
constexpr std::size_t tiles_for_each = 3;

/// The tiles that can be walked to from `start` within `depth` steps, nearest first.
std::vector<Tile> ground_around(Tile start, Field& field) {
  const auto& passable = field.passable();
  const auto& threat = field.threat();
  // With a rim of closed tiles, so that no step needs to be checked.
  constexpr int side = 2 * depth + 3;
  const Tile corner = game::Box{start}.grown(depth + 1).corner;
  std::array<bool, std::size_t{side} * side> open{};
  const auto is_open = [&](Tile tile) -> bool& {
    return open[(tile.y - corner.y) * side + tile.x - corner.x];
  };
  game::Box{start}.grown(depth).for_each([&, most = threat.at(start, 0)](Tile tile) {
    is_open(tile) = passable.at(tile, 0) != 0 && threat[tile] <= most;
  });
  std::vector<Tile> tiles(open.size());
  tiles[0] = start;
  is_open(start) = false;
  std::size_t found = 1;
  for (std::size_t i = 0, away = 0; away < depth; ++away) {
    for (const auto ring_end = found; i < ring_end; ++i) {
      for (const Tile step : game::directions) {
        tiles[found] = tiles[i] + step;
        found += std::exchange(is_open(tiles[found]), false) ? 1 : 0;
      }
    }
  }
  tiles.resize(found);
  if (passable.at(start, 0) == 0) tiles.erase(tiles.begin());
  return tiles;
}

}  // namespace

bool has_room(const Fighters& members, Tile front, Field& field) {
  return ground_around(front, field).size() >= tiles_for_each * members.size();
}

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
      double least = off(*best);
      for (auto tile = free.begin(); tile != free.end() && least > 0.5; ++tile) {
        if (off(*tile) >= least) continue;
        best = tile;
        least = off(*tile);
      }
      places[*first] = *best;
      free.erase(best);
    }
  }
  return places;
}

}  // namespace jalad::tactics
