#include "simulator/sailing.h"

#include "game/waters.h"

namespace jalad::simulator {
namespace {

constexpr int berth_cost = 16;
/// Of a berth where another ship lies still, or is only just passing.
constexpr int moored_cost = 12 * berth_cost;
constexpr int lookout = 3;
/// A search that has come this near, and no nearer in so many berths, can come no nearer.
constexpr int near_port = 6 * berth_cost;
constexpr int berths_without_progress = 300;

constexpr Cycle wait_for_water{10};
constexpr int most_waits = 12;
constexpr Cycle time_to_board{3};
/// Stratagus looks this far from where it was sent for a place to unload.
constexpr int farthest_landing = 10;

/// A ship that is sent to a tile puts its corner there.
bool has_arrived(const World& world, const Body& ship, Tile berth, Box goal, int range) {
  return range == 0 && goal.size == 1 ? berth == goal.corner
                                      : in_reach({berth, world.type(ship).size}, goal, range);
}

/// What entering a berth costs beyond a step, or nothing where a building is in the way.
std::optional<int> hindrance(const World& world, const Body& ship, Tile berth) {
  std::optional<int> cost = 0;
  Box{berth, game::ship_size}.for_each([&](Tile tile) {
    const UnitId id = world.on_land[tile];
    if (id == nobody || id == ship.unit.id || !cost) return;
    if (!world.sails(world[id])) {
      cost.reset();
    } else if (world[id].walking_until < world.now || steps(berth, ship.unit.tile) <= lookout) {
      cost = moored_cost;
    }
  });
  return cost;
}

std::optional<Tile> free_shore(const World& world, Box hull) {
  std::optional<Tile> found;
  hull.grown(1).for_each([&](Tile tile) {
    if (!found && walkable((*world.terrain)[tile]) && world.on_land[tile] == nobody) found = tile;
  });
  return found;
}

std::optional<Tile> nearest_landing(const World& world, const Body& ship, Tile goal) {
  std::optional<Tile> best;
  world.terrain->waters().shallow.berths.for_each_in(
      Box{goal}.grown(farthest_landing), [&](Tile berth) {
        if ((!best || steps(berth, goal) < steps(*best, goal)) && world.has_room(ship, berth) &&
            free_shore(world, {berth, world.type(ship).size}))
          best = berth;
      });
  return best;
}

}  // namespace

bool try_to_sail(World& world, Body& ship, Tile berth) {
  if (!world.has_room(ship, berth)) return false;
  world.occupy(ship, false);
  ship.unit.tile = berth;
  world.occupy(ship, true);
  if (world.type(ship).seats > 0) {
    for (const auto id : world.passengers(ship)) world[id].unit.tile = berth;
  }
  world.finish_step(ship);
  return true;
}

Stride Movement::sail(World& world, Body& ship, Box goal, int range) {
  if (has_arrived(world, ship, ship.unit.tile, goal, range)) {
    ship.balks = 0;
    return Stride::arrived;
  }
  if (4 * steps(ship.path_goal, goal.corner) > std::ssize(ship.path) ||
      (!ship.path.empty() && steps(ship.path.back(), ship.unit.tile) != 1))
    ship.path.clear();
  const auto sail_on = [&] {
    if (ship.path.empty() || !try_to_sail(world, ship, ship.path.back())) return false;
    ship.path.pop_back();
    return true;
  };
  if (sail_on()) return Stride::under_way;
  if (ship.path.empty() || ship.balks % 3 == 0) find_course(world, ship, goal, range);
  if (sail_on()) return Stride::under_way;
  if (ship.path.empty() || ++ship.balks > most_waits) {
    ship.balks = 0;
    return Stride::stopped;
  }
  world.sleep(ship, wait_for_water);
  return Stride::under_way;
}

void Movement::find_course(const World& world, Body& ship, Box goal, int range) {
  const auto& seas = world.terrain->waters().of(world.type(ship));
  const int size = range == 0 && goal.size == 1 ? 1 : world.type(ship).size;
  const auto left_from = [&](Tile berth) {
    const auto [dx, dy] = gaps({berth, size}, goal);
    return std::max(0, std::max(dx, dy) - range) * berth_cost + std::min(dx, dy);
  };
  const auto reach = [&, search = ++search_](Tile berth, int cost, int direction) {
    marks_[berth] = {search, cost, static_cast<std::uint8_t>(berth.x),
                     static_cast<std::uint8_t>(berth.y), static_cast<std::uint8_t>(direction)};
    open_.push(berth.y * marks_.width() + berth.x, cost + left_from(berth));
  };
  const Tile start = ship.unit.tile;
  Tile best = start;
  open_.clear();
  reach(start, 0, 0);
  for (int patience = berths_without_progress;
       !open_.empty() && (left_from(best) > near_port || --patience > 0); ++searched_) {
    const Mark mark = marks_.data()[open_.pop()];
    const Tile berth{mark.x, mark.y};
    const bool there = has_arrived(world, ship, berth, goal, range);
    if (there || left_from(berth) < left_from(best)) {
      best = berth;
      patience = berths_without_progress;
    }
    if (there) break;
    for (int direction = 0; direction < 8; ++direction) {
      const Tile next = berth + game::directions[direction];
      const int cost = mark.cost + berth_cost + direction % 2;
      const bool known = seas.at(next) != 0 && marks_[next].search == search_;
      if (seas.at(next) == 0 || (known && marks_[next].cost <= cost)) continue;
      const auto extra = hindrance(world, ship, next);
      if (extra && !known) reach(next, cost + *extra, direction);
      // It keeps its place in the frontier, which is near enough.
      if (extra && known && cost + *extra < marks_[next].cost) {
        marks_[next].cost = cost + *extra;
        marks_[next].direction = static_cast<std::uint8_t>(direction);
      }
    }
  }
  ship.path.clear();
  ship.path_goal = goal.corner;
  for (Tile berth = best; berth != start; berth = berth - game::directions[marks_[berth].direction])
    ship.path.push_back(berth);
}

bool board(World& world, Movement& movement, Body& passenger) {
  const Body& ship = world[passenger.subject];
  if (!ship.alive()) return false;
  const Stride stride = movement.approach(world, passenger, world.box(ship), 1);
  if (stride == Stride::stopped) world.sleep(passenger, 2 * wait_for_water);
  if (stride != Stride::arrived) return true;
  if (std::ssize(world.passengers(ship)) >= world.type(ship).seats) return false;
  world.enter(passenger, ship);
  passenger.queue.clear();
  world.sleep(passenger, time_to_board);
  return false;
}

bool unload(World& world, Movement& movement, Body& ship) {
  if (!ship.post) ship.post = nearest_landing(world, ship, ship.goal);
  if (!ship.post) return false;
  const Stride stride = movement.approach(world, ship, {*ship.post}, 0);
  if (stride == Stride::under_way) return true;
  bool left_aboard = false;
  for (const auto id : world.passengers(ship)) {
    if (ship.subject != nobody && ship.subject != id) continue;
    const auto tile = stride == Stride::arrived ? free_shore(world, world.box(ship)) : std::nullopt;
    left_aboard = left_aboard || !tile;
    if (!tile) continue;
    Body& passenger = world[id];
    passenger.container = nobody;
    passenger.unit.tile = *tile;
    world.occupy(passenger, true);
    world.sleep(passenger, {});
  }
  // Those who found no room get off at the next place.
  ship.goal = *std::exchange(ship.post, std::nullopt);
  return left_aboard && stride == Stride::arrived;
}

}  // namespace jalad::simulator
