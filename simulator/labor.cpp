#include "simulator/labor.h"

#include "game/waters.h"

namespace jalad::simulator {
namespace {

using game::Resource;

constexpr int wood_in_a_tree = 100;
constexpr int farthest_next_tree = 16;
/// The length of a worker's stroke, with axe or hammer.
constexpr Cycle stroke{25};
constexpr Cycle wait_for_site{10};
constexpr Cycle site_patience{100};

const game::Harvest* way_to_gather(const World& world, const Body& worker) {
  for (const auto& way : world.type(worker).harvests) {
    if (way.resource == worker.unit.cargo) return &way;
  }
  return nullptr;
}

bool can_get_to(const World& world, const Body& worker, const Body& building) {
  const auto& terrain = *world.terrain;
  if (!world.sails(worker))
    return terrain.region(building.unit.tile) == terrain.region(worker.unit.tile);
  const auto& seas = terrain.waters().deep;
  return worker.container != nobody ||
         seas.reaches(seas.at(worker.unit.tile), world.box(building), 1);
}

UnitId nearest(const World& world, const Body& worker, auto&& suits) {
  UnitId best = nobody;
  int least = 0;
  for (const auto id : world.buildings) {
    const Body& other = world[id];
    if (!other.alive() || !other.unit.complete() || !suits(other)) continue;
    const int apart = distance(Box{worker.unit.tile}, world.box(other));
    if ((best != nobody && apart >= least) || !can_get_to(world, worker, other)) continue;
    best = id;
    least = apart;
  }
  return best;
}

/// Moves the worker's goal to the tree that is the fewest steps from `start`. The order of the
/// steps is Stratagus's, so that a forest recedes as it does there.
bool find_tree(const World& world, Body& worker, Tile start) {
  constexpr std::array<Tile, 8> order{
      {{0, -1}, {-1, 0}, {1, 0}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  constexpr int side = 2 * farthest_next_tree + 1;
  game::Grid<char> seen(side, side);
  std::vector<Tile> reached{start};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    for (const Tile step : order) {
      const Tile tile = reached[i] + step;
      const Tile mark = tile + Tile{farthest_next_tree - start.x, farthest_next_tree - start.y};
      if (!world.passable.contains(tile) || seen.at(mark, 1) != 0) continue;
      seen[mark] = 1;
      if ((*world.terrain)[tile] == game::Ground::forest) {
        worker.goal = tile;
        return true;
      }
      if (world.passable[tile] != 0) reached.push_back(tile);
    }
  }
  return false;
}

bool head_home(World& world, Body& worker) {
  worker.task = Task::deliver;
  worker.origin = worker.unit.tile;
  worker.depot = nearest(world, worker, [&](const Body& other) {
    return other.unit.owner == worker.unit.owner &&
           game::contains(world.type(other).stores, worker.unit.cargo);
  });
  world.sleep(worker, {});
  return worker.depot != nobody;
}

bool chop(World& world, Movement& movement, Body& worker, const game::Harvest& way) {
  if (worker.unit.amount >= way.capacity) return head_home(world, worker);
  if ((*world.terrain)[worker.goal] != game::Ground::forest &&
      !find_tree(world, worker, worker.goal))
    return worker.unit.amount > 0 && head_home(world, worker);
  const Stride stride = movement.approach(world, worker, {worker.goal}, 1);
  if (stride == Stride::stopped) {
    const Tile wanted = worker.goal;
    world.sleep(worker, stroke);
    return find_tree(world, worker, worker.unit.tile) &&
           (worker.goal != wanted || worker.unit.amount > 0 || !worker.path.empty());
  }
  if (stride == Stride::under_way) return true;
  const int step = std::min(way.step > 0 ? way.step : way.capacity,
                            wood_in_a_tree - world.wood_cut[worker.goal]);
  worker.unit.amount += step;
  if ((world.wood_cut[worker.goal] += step) >= wood_in_a_tree) {
    world.clear(worker.goal);
    // The worker who fells a tree takes home what it has. Any others go on to the next.
    if (!head_home(world, worker)) return false;
  }
  world.sleep(worker, way.wait_at_source * 100 / world.pace_of(worker) + Cycle(1));
  return true;
}

bool mine(World& world, Movement& movement, Body& worker, const game::Harvest& way) {
  if (worker.container != nobody) {
    Body& source = world[worker.container];
    worker.unit.amount = std::min(way.capacity, source.unit.amount);
    const bool has_home = head_home(world, worker);
    world.come_out(worker, world.box(source),
                   has_home ? world.box(world[worker.depot]).center() : source.unit.tile);
    if ((source.unit.amount -= worker.unit.amount) == 0) world.kill(source);
    return has_home;
  }
  if (worker.unit.amount > 0) return head_home(world, worker);
  if (!world[worker.subject].alive())
    worker.subject = nearest(world, worker, [&](const Body& other) {
      const auto& type = world.type(other);
      return type.gives == way.resource && !type.is_oil_patch() &&
             (!type.is_platform() || other.unit.owner == worker.unit.owner);
    });
  if (worker.subject == nobody) return false;
  const Stride stride = movement.approach(world, worker, world.box(world[worker.subject]), 1);
  if (stride == Stride::arrived) {
    world.enter(worker, world[worker.subject]);
    world.sleep(worker, way.wait_at_source * 100 / world.pace_of(worker) + Cycle(1));
  }
  if (stride == Stride::stopped) world.sleep(worker, stroke);
  return stride != Stride::stopped || !worker.path.empty();
}

int income_percent(const World& world, const Body& worker) {
  int bonus = 0;
  for (const auto id : world.buildings) {
    const Body& other = world[id];
    if (other.unit.owner == worker.unit.owner && other.unit.complete())
      bonus = std::max(bonus, world.type(other).income_bonus[*worker.unit.cargo]);
  }
  return 100 + bonus;
}

bool site_is_free(const World& world, const Body& worker, Box site) {
  bool free = true;
  site.for_each([&](Tile tile) {
    free = free && world.on_land.contains(tile) &&
           (world.on_land[tile] == nobody || world.on_land[tile] == worker.unit.id);
  });
  return free;
}

}  // namespace

bool gather(World& world, Movement& movement, Body& worker) {
  const auto* way = way_to_gather(world, worker);
  if (way == nullptr) return false;
  return way->resource == Resource::wood ? chop(world, movement, worker, *way)
                                         : mine(world, movement, worker, *way);
}

bool deliver(World& world, Movement& movement, Body& worker) {
  const auto* way = way_to_gather(world, worker);
  if (way == nullptr) return false;
  if (worker.unit.amount == 0) {
    const bool mining = way->resource != Resource::wood && worker.subject != nobody;
    if (way->resource == Resource::wood) find_tree(world, worker, worker.origin);
    if (worker.container != nobody)
      world.come_out(worker, world.box(world[worker.container]),
                     mining ? world.box(world[worker.subject]).center() : worker.goal);
    worker.task = Task::gather;
    world.sleep(worker, {});
    return true;
  }
  if (!world[worker.depot].alive() && !head_home(world, worker)) return false;
  const Stride stride = movement.approach(world, worker, world.box(world[worker.depot]), 1);
  if (stride == Stride::arrived) {
    world.owner(worker).stock[way->resource] +=
        std::exchange(worker.unit.amount, 0) * income_percent(world, worker) / 100;
    world.enter(worker, world[worker.depot]);
    world.sleep(worker, way->wait_at_depot + Cycle(1));
  }
  if (stride == Stride::stopped) world.sleep(worker, stroke);
  return stride != Stride::stopped || !worker.path.empty();
}

bool build(World& world, Movement& movement, Body& worker) {
  const auto& type = (*world.rules)[worker.product];
  const Box site{worker.goal, type.size};
  const Stride stride =
      movement.approach(world, worker, site, type.shore || world.sails(worker) ? 1 : 0);
  if (stride != Stride::arrived) {
    worker.started = world.now;
    return stride == Stride::under_way;
  }
  auto& stock = world.owner(worker).stock;
  if (!stock.covers(type.cost)) return false;
  if (!site_is_free(world, worker, site)) {
    world.sleep(worker, wait_for_site);
    return world.now - worker.started < site_patience;
  }
  int amount = 0;
  if (type.built_on) {
    const auto patch = std::ranges::find_if(world.buildings, [&](UnitId id) {
      return world[id].alive() && world[id].unit.tile == worker.goal &&
             world.type(world[id]).name == *type.built_on;
    });
    if (patch == world.buildings.end()) return false;
    amount = world[*patch].unit.amount;
    world.kill(world[*patch]);
  }
  stock -= type.cost;
  Body& building = world.add(worker.product, worker.unit.owner, worker.goal);
  building.unit.amount = amount;
  building.task = Task::rise;
  building.started = world.now;
  building.subject = worker.unit.id;
  building.unit.activity = game::Activity::constructing;
  building.unit.hit_points = 1;
  world.sleep(building, {});
  world.enter(worker, building);
  world.occupy(building, true);
  world.sleep(worker, 2 * type.time + game::beat);  // The building wakes it sooner.
  return true;
}

bool repair(World& world, Movement& movement, Body& worker) {
  Body& patient = world[worker.subject];
  const auto& type = world.type(patient);
  if (!patient.alive() || !patient.unit.complete() || patient.unit.hit_points >= type.hit_points)
    return false;
  const Stride stride = movement.approach(world, worker, world.box(patient), 1);
  if (stride != Stride::arrived) return stride == Stride::under_way;
  auto& stock = world.owner(worker).stock;
  if (!stock.covers(type.repair_cost)) return false;
  stock -= type.repair_cost;
  patient.unit.hit_points = std::min(type.hit_points, patient.unit.hit_points + type.repair_points);
  world.sleep(worker, stroke);
  return true;
}

}  // namespace jalad::simulator
