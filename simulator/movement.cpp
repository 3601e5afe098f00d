#include "simulator/movement.h"

namespace jalad::simulator {
namespace {

// Costs of entering a tile. Units are obstacles only for a while, so a way through them is dear
// rather than barred, and the search always ends near its goal.
constexpr int step_cost = 16;
constexpr int diagonal_cost = 1;
constexpr int walker_cost = 2 * step_cost;
constexpr int stander_cost = 8 * step_cost;
/// Farther away than this, a walking unit will have gone by the time we come.
constexpr int foresight = 2;

constexpr Cycle wait_for_room{10};
constexpr int most_balks = 12;

/// A unit that waits for room lets a try pass without a new search for every so many tiles that the
/// last one took. In a crowd they are long, and seldom find anything new.
constexpr int tiles_for_a_try = 50;

/// A goal that a search has come this near to, and not nearer in so many tiles, is closed in.
constexpr int near_goal = 6 * step_cost;
constexpr int tiles_without_progress = 400;

inline int gap(int at, int corner, int size) {
  return std::max({0, corner - at, at - corner - size + 1});
}

/// It leans toward the goal a little more than is safe, which keeps the search narrow.
inline int estimate(Tile tile, Box goal, int range) {
  const int dx = gap(tile.x, goal.corner.x, goal.size);
  const int dy = gap(tile.y, goal.corner.y, goal.size);
  return std::max(0, std::max(dx, dy) - range) * (step_cost + 1) + std::min(dx, dy) * 2;
}

}  // namespace

bool try_step(World& world, Body& body, Tile tile) {
  const bool flies = world.flies(body);
  auto& layer = flies ? world.in_air : world.on_land;
  if (!layer.contains(tile) || layer[tile] != nobody ||
      !(flies || walkable((*world.terrain)[tile])))
    return false;
  auto& presence = world.presence[2 * world.side(body) + (flies ? 1 : 0)];
  presence.set(body.unit.tile, false);
  presence.set(tile, true);
  layer[body.unit.tile] = nobody;
  layer[tile] = body.unit.id;
  body.unit.tile = tile;
  body.balks = 0;
  body.walking_until = world.now + world.type(body).step_time;
  world.sleep(body, world.type(body).step_time);
  return true;
}

Stride Movement::approach(World& world, Body& body, Box goal, int range) {
  const int apart = distance(Box{body.unit.tile}, goal);
  if (apart <= range) {
    body.balks = 0;
    return Stride::arrived;
  }
  if (world.type(body).step_time == Cycle()) return Stride::stopped;
  // A goal that has moved a little does not change the first part of a long way.
  if (4 * steps(body.path_goal, goal.corner) > std::ssize(body.path) ||
      (!body.path.empty() && steps(body.path.back(), body.unit.tile) != 1))
    body.path.clear();
  for (bool fresh = false;;) {
    if (!body.path.empty() && try_step(world, body, body.path.back())) {
      body.path.pop_back();
      return Stride::under_way;
    }
    if (std::exchange(fresh, true) ||
        (!body.path.empty() && body.balks % (1 + body.searched / tiles_for_a_try) != 0))
      break;
    find_path(world, body, goal, range);
  }
  if (body.path.empty() || ++body.balks > most_balks) {
    body.balks = 0;
    return Stride::stopped;
  }
  world.sleep(body, wait_for_room);
  return Stride::under_way;
}

void Movement::find_path(const World& world, Body& body, Box goal, int range) {
  const bool flies = world.flies(body);
  const int width = marks_.width();
  const int height = marks_.height();
  const UnitId* const layer = (flies ? world.in_air : world.on_land).data();
  const char* const passable = world.passable.data();
  Mark* const marks = marks_.data();
  const int search = ++search_;
  const Tile start = body.unit.tile;
  // An entry of the heap is its total cost, and then its tile.
  const auto push = [&](Tile tile, int total) {
    open_.push_back(static_cast<std::uint64_t>(total) << 16 |
                    static_cast<std::uint64_t>(tile.y << 8 | tile.x));
    std::push_heap(open_.begin(), open_.end(), std::greater());
  };
  open_.clear();
  marks_[start] = {search};
  body.searched = 0;
  push(start, estimate(start, goal, range));
  Tile best = start;
  int least_left = estimate(start, goal, range);
  int patience = tiles_without_progress;
  while (!open_.empty() && (least_left > near_goal || --patience > 0)) {
    std::pop_heap(open_.begin(), open_.end(), std::greater());
    const auto entry = open_.back();
    open_.pop_back();
    const Tile tile{static_cast<int>(entry & 0xFF), static_cast<int>(entry >> 8 & 0xFF)};
    const int cost = marks_[tile].cost;
    const int left = estimate(tile, goal, range);

    ++body.searched;
    const bool there = left < step_cost + 2 * range && distance(Box{tile}, goal) <= range;
    if (there || left < least_left) {
      best = tile;
      least_left = left;
      patience = tiles_without_progress;
    }
    if (there) break;
    const bool at_edge = tile.x == 0 || tile.y == 0 || tile.x == width - 1 || tile.y == height - 1;
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; ++direction) {
      const Tile next = tile + game::directions[direction];
      if (at_edge && !marks_.contains(next)) continue;
      const int index = next.y * width + next.x;
      int total = cost + step_cost + direction % 2 * diagonal_cost;
      Mark& mark = marks[index];
      // Keeping the first way to each tile now and then costs a step, and halves the work.
      if (mark.search == search || (!flies && passable[index] == 0)) continue;
      if (const UnitId id = layer[index]; id != nobody) {
        total += world[id].walking_until < world.now ? stander_cost
                 : steps(next, start) <= foresight   ? walker_cost
                                                     : 0;
      }
      mark = {search, total, direction};
      push(next, total + estimate(next, goal, range));
    }
  }
  body.path.clear();
  body.path_goal = goal.corner;
  for (Tile tile = best; tile != start;
       tile = tile + game::directions[(marks_[tile].direction + 4) % 8])
    body.path.push_back(tile);
}

}  // namespace jalad::simulator
