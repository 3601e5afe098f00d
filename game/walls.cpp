#include "game/walls.h"

#include <algorithm>
#include <queue>

namespace jalad::game {
namespace {

constexpr std::size_t shortest_wall = 3;
/// In tiles: a wall is this near to the way or to our choke point, and this far from home.
constexpr int wall_reach = 4;
constexpr int inner_base = 6;
/// Buildings that are farther along the way are an attack.
constexpr std::size_t farthest_wall_percent = 60;
/// A wall in the open is at most this many tiles long to each side, and no wall strays farther.
constexpr int wing = 9;
constexpr int farthest_bend = 12;
// What a tile of the line costs.
constexpr int tile_to_build = 16;
constexpr int tile_left_open = 4 * tile_to_build;
constexpr int tile_outside = tile_to_build / 2;

bool touch(const View& view, const Unit& a, const Unit& b) {
  return &a != &b && in_reach(view.box(a), view.box(b), 1);
}

/// The sets of our buildings that touch one another.
std::vector<Units> clusters(const View& view) {
  std::vector<Units> all;
  for (auto left = view.buildings(); !left.empty();) {
    auto& cluster = all.emplace_back(Units{left.back()});
    left.pop_back();
    for (std::size_t i = 0; i < cluster.size(); ++i) {
      std::erase_if(left, [&](const Unit* other) {
        const bool joins = touch(view, *cluster[i], *other);
        if (joins) cluster.push_back(other);
        return joins;
      });
    }
  }
  std::erase_if(all, [](const Units& cluster) { return cluster.size() < shortest_wall; });
  return all;
}

/// A block of farms at the side of a base is no wall.
bool bars_the_way(const Units& cluster, const Landmarks& landmarks) {
  const auto& view = landmarks.view();
  const Choke* choke = landmarks.own_choke();
  if (choke != nullptr && any_of(cluster, [&](const Unit& building) {
        return in_reach(view.box(building), {choke->center}, wall_reach + choke->width / 2) &&
               !in_reach(view.box(building), {view.home()}, inner_base);
      }))
    return true;
  const auto passing = [&](const Unit& unit) { return landmarks.nearest_on_way(unit.tile); };
  const auto off_the_way = [&](const Unit& building) {
    return distance(view.box(building), {landmarks.way()[passing(building)]});
  };
  const Unit& nearest = *least(cluster, off_the_way);
  if (off_the_way(nearest) > wall_reach || passing(nearest) < inner_base ||
      100 * passing(nearest) > farthest_wall_percent * landmarks.way().size())
    return false;
  const Tile ahead = landmarks.heading_at(passing(nearest));
  const auto extent = [&](Tile axis) {
    const auto along = [&](const Unit& unit) { return dot(view.box(unit).center(), axis); };
    return along(*least(cluster, [&](const Unit& unit) { return -along(unit); })) -
           along(*least(cluster, along));
  };
  return extent({ahead.y, -ahead.x}) > 2 * extent(ahead);
}

/// The first obstacle to one side of a spot, or the tile at which a wall's wing ends.
Tile end_of_wing(const Spot& spot, int side, const Terrain& terrain) {
  const double longer = std::max(std::abs(spot.heading.x), std::abs(spot.heading.y));
  const Tile far{static_cast<int>(side * wing * spot.heading.y / longer),
                 static_cast<int>(-side * wing * spot.heading.x / longer)};
  const auto line = unbroken_line(spot.tile, spot.tile + far);
  return *std::find_if(line.begin(), line.end() - 1,
                       [&](Tile tile) { return !walkable(terrain[tile]); });
}

}  // namespace

bool may_have_a_wall(const View& view) {
  return any_of(view.buildings(), [&](const Unit& middle) {
    return count_if(view.buildings(), [&](const Unit& one) { return touch(view, middle, one); }) >
           1;
  });
}

Units wall_of(const Landmarks& landmarks) {
  Units longest;
  for (auto& cluster : clusters(landmarks.view())) {
    if (cluster.size() > longest.size() && bars_the_way(cluster, landmarks))
      longest = std::move(cluster);
  }
  return longest;
}

Barrier barrier_at(const Place& place, const Landmarks& landmarks) {
  const auto& terrain = landmarks.view().terrain();
  const auto passable = passable_tiles(landmarks.view());
  const Choke* choke = place.anchor == Anchor::choke         ? landmarks.own_choke()
                       : place.anchor == Anchor::enemy_choke ? landmarks.enemy_choke()
                                                             : nullptr;
  Barrier barrier{.spot = landmarks.locate(choke != nullptr ? Place{place.anchor} : place)};
  const auto& spot = barrier.spot;
  const auto ends =
      choke != nullptr ? choke->ends
                       : std::vector{end_of_wing(spot, 1, terrain), end_of_wing(spot, -1, terrain)};
  const auto cost_of = [&](Tile tile) {
    if (passable.at(tile, 0) == 0) return 1;
    return (terrain[tile] == Ground::land ? tile_to_build : tile_left_open) +
           (dot(tile - spot.tile, spot.heading) > 0 ? tile_outside : 0) +
           steps(tile, spot.tile) / 2;
  };

  // Dijkstra's search from one end to the other, by steps that no unit can slip between.
  const Box window = Box{spot.tile}.grown(
      std::max({farthest_bend, steps(spot.tile, ends[0]), steps(spot.tile, ends[1])}));
  Grid<std::optional<Tile>> came_from(window.size, window.size);
  using Entry = std::tuple<int, Tile, Tile>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  for (open.emplace(0, ends[0], ends[0]); !came_from[ends[1] - window.corner];) {
    const auto [cost, tile, before] = open.top();
    open.pop();
    if (came_from[tile - window.corner]) continue;
    came_from[tile - window.corner] = before;
    for (const Tile step : {Tile{1, 0}, Tile{0, 1}, Tile{-1, 0}, Tile{0, -1}}) {
      if (window.contains(tile + step))
        open.emplace(cost + cost_of(tile + step), tile + step, tile);
    }
  }
  for (barrier.line = {ends[1]}; barrier.line.back() != ends[0];)
    barrier.line.push_back(*came_from[barrier.line.back() - window.corner]);
  std::copy_if(barrier.line.begin(), barrier.line.end(), std::back_inserter(barrier.open),
               [&](Tile tile) { return passable.at(tile, 0) != 0; });
  return barrier;
}

int wall_gap(const View& view) {
  if (!may_have_a_wall(view)) return 0;
  const Landmarks landmarks(view);
  if (wall_of(landmarks).empty()) return 0;
  const Place place{landmarks.own_choke() != nullptr ? Anchor::choke : Anchor::wall};
  const auto open = barrier_at(place, landmarks).open;
  // What cannot be built on is no fault of the wall's.
  return static_cast<int>(std::count_if(
      open.begin(), open.end(), [&](Tile tile) { return view.terrain()[tile] == Ground::land; }));
}

}  // namespace jalad::game
