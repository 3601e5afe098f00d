#include "tests/helpers/fake_engine.h"

namespace jalad::tests {
namespace {

using game::Activity;
using game::OrderKind;
using game::Unit;

constexpr int haste = 5;
constexpr int gold_per_beat = 15;
constexpr int wood_per_beat = 6;
constexpr int beats_per_tree = 10;

/// True on arrival.
bool walk(Unit& unit, game::Tile goal) {
  unit.target = goal;
  unit.tile = unit.tile + game::Tile{std::clamp(goal.x - unit.tile.x, -1, 1),
                                     std::clamp(goal.y - unit.tile.y, -1, 1)};
  return unit.tile == goal;
}

}  // namespace

void FakeEngine::advance(const std::vector<game::Order>& orders) {
  auto& units = world.state.units;
  units.reserve(units.size() + 200);
  for (const auto& order : orders) {
    for (const auto id : order.actors) start(*find(id), order);
  }
  for (auto& unit : units) {
    if (!unit.complete() && (unit.progress += haste * game::beat) >= rules()[unit.type].time) {
      unit.activity = Activity::idle;
      unit.progress = {};
    }
  }
  std::erase_if(orders_, [&](const auto& entry) {
    Unit* unit = find(entry.first);
    if (unit == nullptr || unit->hit_points <= 0) return true;
    if (!carry_out(*unit, entry.second)) return false;
    unit->activity = Activity::idle;
    unit->progress = {};
    unit->target.reset();
    return true;
  });
  std::erase_if(units, [](const Unit& unit) { return unit.hit_points <= 0; });
  world.count_food();
  world.state.cycle += game::beat;
}

void FakeEngine::start(Unit& unit, const game::Order& order) {
  if (order.kind == OrderKind::cancel_build) unit.hit_points = 0;
  orders_[unit.id] = order;
  unit.activity = order.kind == OrderKind::train      ? Activity::training
                  : order.kind == OrderKind::research ? Activity::researching
                  : order.kind == OrderKind::upgrade  ? Activity::upgrading
                                                      : Activity::busy;
  if (unit.activity != Activity::busy)
    world.state.players[unit.owner].stock -= rules()[*order.product].cost;
}

bool FakeEngine::carry_out(Unit& unit, const game::Order& order) {
  switch (order.kind) {
    case OrderKind::train:
    case OrderKind::research:
    case OrderKind::upgrade: return work(unit, *order.product);
    case OrderKind::build: return build(unit, order);
    case OrderKind::harvest: return harvest(unit, order);
    case OrderKind::attack: return fight(unit, order);
    case OrderKind::move: return walk(unit, *order.tile);
    case OrderKind::repair:
      return (find(*order.target)->hit_points += 20) >=
             rules()[find(*order.target)->type].hit_points;
    default: return true;
  }
}

bool FakeEngine::work(Unit& unit, game::TypeId product) {
  if ((unit.progress += haste * game::beat) < rules()[product].time) return false;
  if (unit.activity == Activity::training)
    world.add(rules()[product].name, unit.owner,
              unit.tile + game::Tile{rules()[unit.type].size, 0});
  if (unit.activity == Activity::researching)
    world.state.players[unit.owner].researched.push_back(product);
  if (unit.activity == Activity::upgrading) unit.type = product;
  return true;
}

bool FakeEngine::build(Unit& worker, const game::Order& order) {
  const auto& building = rules()[*order.product];
  auto& stock = world.state.players[worker.owner].stock;
  const auto& units = world.state.units;
  const auto site = std::find_if(units.begin(), units.end(), [&](const Unit& unit) {
    return unit.type == order.product && unit.tile == order.tile;
  });
  if (site == units.end()) {
    if (!walk(worker, *order.tile)) return false;
    if (sites_to_block-- > 0 || !stock.covers(building.cost)) return true;
    stock -= building.cost;
    world.add(building.name, worker.owner, *order.tile).activity = Activity::constructing;
    return false;
  }
  if (site->complete())
    worker.tile = worker.tile + game::Tile{worker.tile.x > 0 ? -1 : building.size, 0};
  return site->complete();
}

bool FakeEngine::harvest(Unit& worker, const game::Order& order) {
  auto& stock = world.state.players[worker.owner].stock;
  if (order.target) {
    const Unit* mine = find(*order.target);
    if (mine == nullptr) return true;
    worker.target = mine->tile;
    worker.cargo = game::Resource::gold;
    stock.gold += gold_per_beat;
    return false;
  }
  worker.target = order.tile;
  worker.cargo = game::Resource::wood;
  stock.wood += wood_per_beat;
  // Only a forest that parts the players ever falls.
  if (world.state.terrain->region(world.view(0).home()) ==
      world.state.terrain->region(world.view(1).home()))
    return false;
  worker.amount = (worker.amount + 1) % beats_per_tree;
  if (worker.amount == 0) world.paint({*order.tile}, game::Ground::land);
  return worker.amount == 0;
}

bool FakeEngine::fight(Unit& unit, const game::Order& order) {
  const auto& type = rules()[unit.type];
  for (auto& enemy : world.state.units) {
    if (enemy.owner == unit.owner || enemy.owner == game::neutral_slot || !type.weapon ||
        distance(game::Box{unit.tile}, {enemy.tile, rules()[enemy.type].size}) > type.weapon->range)
      continue;
    enemy.hit_points -= type.weapon->basic_damage + type.weapon->piercing_damage;
    return false;
  }
  const Unit* target = order.target ? find(*order.target) : nullptr;
  return (order.target && target == nullptr) ||
         walk(unit, target != nullptr ? target->tile : *order.tile);
}

}  // namespace jalad::tests
