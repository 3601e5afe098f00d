#include "simulator/movement.h"

#include "simulator/sailing.h"
#include "simulator/vicinity.h"

namespace jalad::simulator {
namespace {

// Costs of entering a tile. Units are obstacles only for a while, so a way through them is dear
// rather than barred, and the search always ends near its goal.
constexpr int step_cost = 16;
constexpr int diagonal_cost = 1;
constexpr int walker_cost = 2 * step_cost;
constexpr int stander_cost = 8 * step_cost;
/// Of one that stands near a goal which has no room. Going round it would gain little.
constexpr int bystander_cost = 3 * step_cost;
/// Farther away than this, a walking unit will have gone by the time we come.
constexpr int foresight = 2;
/// Likewise for one that stands, or else we can go round it when we come.
constexpr int long_sight = 8;

constexpr Cycle wait_for_room{10};
constexpr int most_balks = 12;

/// A unit that waits for room lets a try pass without a new search for every so many tiles that the
/// last one took. In a crowd they are long, and seldom find anything new.
constexpr int tiles_for_a_try = 50;

/// A goal that a search has come this near to, and not nearer in so many tiles, is closed in.
constexpr int near_goal = 6 * step_cost;
constexpr int tiles_without_progress = 400;

/// In a throng, of so many units within so many tiles, a search would cost the more, the larger the
/// throng. So a unit there waits its turn, unless it sees a way to a place a few steps along its
/// path.
constexpr int throng = 10;
constexpr int throng_radius = 2;
constexpr std::size_t few_steps = 4;

/// A unit with a long way to go searches only for a way onto a known path, this many steps along
/// it: its own when that is blocked, or else that of a neighbor with the same goal.
constexpr int joining_steps = long_sight + 2;
constexpr int long_way = 2 * joining_steps;
constexpr int neighborhood = 3;
/// It does not take one that is longer by more than this.
constexpr int longest_detour = 5;

/// From the highest index down, in which order they go into a Frontier the quickest.
constexpr std::array<Tile, 8> neighbors{
    {{1, 1}, {0, 1}, {-1, 1}, {1, 0}, {-1, 0}, {1, -1}, {0, -1}, {-1, -1}}};

/// A goal that nobody could stand at is widened by at most this much.
constexpr int most_widening = 2;
/// The estimate leans toward the goal, so a total can be below that at the start by this much.
constexpr int most_gained = 3 * game::largest_map_side;

inline int gap(int at, int corner, int size) {
  return std::max({0, corner - at, at - corner - size + 1});
}

/// It leans toward the goal a little more than is safe, which keeps the search narrow.
inline int estimate(Tile tile, Box goal, int range) {
  const int dx = gap(tile.x, goal.corner.x, goal.size);
  const int dy = gap(tile.y, goal.corner.y, goal.size);
  return std::max(0, std::max(dx, dy) - range) * (step_cost + 1) + std::min(dx, dy) * 2;
}

/// What a unit on a tile adds to the cost of entering it, on a way that begins at `start`.
inline int delay(const World& world, UnitId id, Tile tile, Tile start, int if_standing) {
  if (id == nobody) return 0;
  if (world[id].walking_until < world.now)
    return steps(tile, start) <= long_sight ? if_standing : 0;
  return steps(tile, start) <= foresight ? walker_cost : 0;
}

bool in_a_throng(const World& world, const Body& body) {
  int units = 0;
  world.on_foot.for_each_in(Box{body.unit.tile}.grown(throng_radius),
                            [&](Tile /*taken*/) { ++units; });
  return units >= throng && !world.flies(body);
}

/// A step straight toward a goal, and then those to either side of it.
std::array<Tile, 3> steps_toward(Tile tile, Box goal) {
  const auto sign = [&](int at, int corner) {
    return at < corner ? 1 : at >= corner + goal.size ? -1 : 0;
  };
  const int x = sign(tile.x, goal.corner.x);
  const int y = sign(tile.y, goal.corner.y);
  if (x == 0) return {{{0, y}, {-1, y}, {1, y}}};
  if (y == 0) return {{{x, 0}, {x, -1}, {x, 1}}};
  return {{{x, y}, {x, 0}, {0, y}}};
}

/// Whether a goal is near, but any way round the units that stand before it is too long to pay.
bool barred(const World& world, const Body& body, Box goal, int range) {
  const int left = estimate(body.unit.tile, goal, range);
  if (left == 0 || left > near_goal) return false;
  return !Vicinity(world, body).steps_to(goal, range, (left + stander_cost) / step_cost);
}

/// Whether a body whose next step is blocked can only wait for the throng around it to move.
bool hemmed_in(const World& world, const Body& body) {
  return body.path.size() > few_steps && in_a_throng(world, body) &&
         barred(world, body, {body.path[body.path.size() - few_steps]}, 0);
}

/// One whose long path a body could use: itself, or a neighbor. Null if there is none.
const Body* guide_for(const World& world, const Body& body, Box goal) {
  const auto guides = [&](const Body& one) {
    return std::ssize(one.path) > long_way && one.unit.owner == body.unit.owner;
  };
  if (guides(body)) return &body;
  if (world.flies(body) || steps(body.unit.tile, goal.corner) <= long_way) return nullptr;
  const Body* guide = nullptr;
  world.on_foot.for_each_in(Box{body.unit.tile}.grown(neighborhood), [&](Tile tile) {
    const Body& other = world[world.on_land[tile]];
    if (guides(other) && steps(other.path.front(), goal.corner) <= long_sight &&
        steps(other.path.back(), tile) == 1)
      guide = &other;
  });
  return guide;
}

}  // namespace

/// Where a search is to end.
struct Movement::Aim {
  Box goal;
  int range = 0;
  bool full = false;   ///< It is taken, or units stand on all the ways that are worth going.
  bool taken = false;  ///< Units stand on all of it.
};

bool try_step(World& world, Body& body, Tile tile) {
  if (world.sails(body)) return try_to_sail(world, body, tile);
  const bool flies = world.flies(body);
  auto& layer = flies ? world.in_air : world.on_land;
  if (!layer.contains(tile) || layer[tile] != nobody ||
      !(flies || walkable((*world.terrain)[tile])))
    return false;
  auto& presence = world.presence[2 * world.side(body) + (flies ? 1 : 0)];
  presence.set(body.unit.tile, false);
  presence.set(tile, true);
  if (!flies) {
    world.on_foot.set(body.unit.tile, false);
    world.on_foot.set(tile, true);
  }
  layer[body.unit.tile] = nobody;
  layer[tile] = body.unit.id;
  body.unit.tile = tile;
  world.finish_step(body);
  return true;
}

Stride Movement::approach(World& world, Body& body, Box goal, int range) {
  if (world.sails(body)) return sail(world, body, goal, range);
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
  const auto step_on = [&] {
    if (body.path.empty() || !try_step(world, body, body.path.back())) return false;
    body.path.pop_back();
    return true;
  };
  if (step_on() ||
      (std::ssize(body.path) <= long_way && go_straight(world, body, goal, range) && step_on()))
    return Stride::under_way;
  if (body.path.empty() ||
      (body.balks % (1 + body.searched / tiles_for_a_try) == 0 && !hemmed_in(world, body))) {
    if (const Body* guide = guide_for(world, body, goal);
        guide != nullptr && join(world, body, *guide)) {
      if (guide != &body) body.path_goal = goal.corner;
    } else if (const Aim aim = size_up(world, body, goal, range);
               body.path.empty() || body.balks == 0 || !aim.full) {
      // One that is waiting already would find no better way to a goal that has no room.
      find_path(world, body, aim);
    }
    if (step_on()) return Stride::under_way;
  }
  if (body.path.empty() || ++body.balks > most_balks) {
    body.balks = 0;
    return Stride::stopped;
  }
  world.sleep(body, wait_for_room);
  return Stride::under_way;
}

bool Movement::join(const World& world, Body& body, const Body& guide) {
  std::vector rest(guide.path.begin(), guide.path.end() - joining_steps);
  const Tile junction = guide.path[rest.size()];
  const Tile goal = guide.path_goal;
  if (!go_straight(world, body, {junction}, 0)) find_path(world, body, {{junction}});
  if (body.path.empty() || body.path.front() != junction ||
      std::ssize(body.path) > joining_steps + longest_detour) {
    body.path.clear();
    return false;
  }
  rest.insert(rest.end(), body.path.begin(), body.path.end());
  body.path = std::move(rest);
  body.path_goal = goal;
  return true;
}

bool Movement::go_straight(const World& world, Body& body, Box goal, int range) {
  const bool flies = world.flies(body);
  const auto& layer = flies ? world.in_air : world.on_land;
  const auto steps_left = [&](Tile tile) {
    return std::max(gap(tile.x, goal.corner.x, goal.size), gap(tile.y, goal.corner.y, goal.size));
  };
  way_.clear();
  for (Tile tile = body.unit.tile; !in_reach(Box{tile}, goal, range); way_.push_back(tile)) {
    const auto choices = steps_toward(tile, goal);
    const auto* step = std::find_if(choices.begin(), choices.end(), [&](Tile one) {
      const Tile next = tile + one;
      return layer.contains(next) && (flies || world.passable[next] != 0) &&
             delay(world, layer[next], next, body.unit.tile, stander_cost) == 0 &&
             steps_left(next) < steps_left(tile);
    });
    if (step == choices.end()) return false;
    tile = tile + *step;
  }
  body.path.assign(way_.rbegin(), way_.rend());
  body.path_goal = goal.corner;
  body.searched = 0;
  return true;
}

Movement::Aim Movement::size_up(const World& world, const Body& body, Box goal, int range) {
  const bool flies = world.flies(body);
  const auto& layer = flies ? world.in_air : world.on_land;
  for (int reach = range; reach <= range + most_widening; ++reach) {
    const Box area = goal.grown(reach);
    bool ground = false;
    for (int y = std::max(0, area.corner.y);
         y < std::min(layer.height(), area.corner.y + area.size); ++y) {
      for (int x = std::max(0, area.corner.x);
           x < std::min(layer.width(), area.corner.x + area.size); ++x) {
        const Tile tile{x, y};
        if ((!flies && world.passable[tile] == 0) || !in_reach(Box{tile}, goal, reach)) continue;
        const UnitId id = layer[tile];
        if (id == nobody || id == body.unit.id || world[id].walking_until >= world.now)
          return {goal, reach, !flies && barred(world, body, goal, reach)};
        ground = true;
      }
    }
    if (ground) return {goal, reach, true, true};
  }
  return {goal, range};
}

inline unsigned Movement::ways_on(const World& world, Tile tile, bool flies) const {
  const int width = marks_.width();
  unsigned ways = 0;
  const auto look = [&, marks = &marks_[tile], passable = &world.passable[tile]](int direction) {
    const int offset = neighbors[direction].y * width + neighbors[direction].x;
    ways |= ((marks[offset].search != search_) & (flies | (passable[offset] != 0))) << direction;
  };
  if (tile.x > 0 && tile.y > 0 && tile.x < width - 1 && tile.y < marks_.height() - 1) {
#pragma GCC unroll 8
    for (int direction = 0; direction < 8; ++direction) look(direction);
  } else {
    for (int direction = 0; direction < 8; ++direction) {
      if (marks_.contains(tile + neighbors[direction])) look(direction);
    }
  }
  return ways;
}

void Movement::find_path(const World& world, Body& body, const Aim& aim) {
  const Box goal = aim.goal;
  const int range = aim.range;
  const bool flies = world.flies(body);
  const UnitId* const layer = (flies ? world.in_air : world.on_land).data();
  Mark* const marks = marks_.data();
  const Tile start = body.unit.tile;
  Tile best = start;
  int least_left = estimate(start, goal, range);
  const int least_total = least_left - most_gained;
  int patience = tiles_without_progress;
  const bool thronged = body.path.empty() && least_left > near_goal && in_a_throng(world, body);

  const auto at_goal = [&](Tile tile, int left) {
    return left < step_cost + 2 * range && in_reach(Box{tile}, goal, range);
  };
  const auto reach = [&, search = ++search_](Tile tile, int cost, int direction) {
    const int index = tile.y * marks_.width() + tile.x;
    const int left = estimate(tile, goal, range);
    // A cost that every way ends with would only widen the search.
    if (tile != start && !(aim.taken && at_goal(tile, left)))
      cost += delay(world, layer[index], tile, start,
                    thronged || (aim.full && left <= near_goal) ? bystander_cost : stander_cost);
    // Keeping the first way to each tile halves the work, though a way round an obstacle can be
    // longer.
    marks[index] = {search, cost, static_cast<std::uint8_t>(tile.x),
                    static_cast<std::uint8_t>(tile.y), static_cast<std::uint8_t>(direction)};
    open_.push(index, std::max(0, cost + left - least_total));
  };
  open_.clear();
  reach(start, 0, 0);
  body.searched = 0;
  while (!open_.empty() && (least_left > near_goal || --patience > 0)) {
    const int index = open_.pop();
    const Tile tile{marks[index].x, marks[index].y};
    const int left = estimate(tile, goal, range);
    ++body.searched;
    ++searched_;
    const bool there = at_goal(tile, left);
    if (there || left < least_left) {
      best = tile;
      least_left = left;
      patience = tiles_without_progress;
    }
    if (there) break;
    for (unsigned ways = ways_on(world, tile, flies); ways != 0; ways &= ways - 1) {
      const int direction = std::countr_zero(ways);
      const Tile step = neighbors[direction];
      reach(tile + step, marks[index].cost + step_cost + std::abs(step.x * step.y) * diagonal_cost,
            direction);
    }
  }
  body.path.clear();
  body.path_goal = goal.corner;
  for (Tile tile = best; tile != start; tile = tile + neighbors[7 - marks_[tile].direction])
    body.path.push_back(tile);
}

}  // namespace jalad::simulator
