#include "simulator/production.h"

namespace jalad::simulator {
namespace {

constexpr Cycle wait_for_food{6};
constexpr int construction_refund_percent = 75;

/// Changes a unit's type, keeping its share of health.
void transform(World& world, Body& body, game::TypeId type) {
  world.count_food(body, -1);
  body.unit.hit_points = std::max(1, body.unit.hit_points * (*world.rules)[type].hit_points /
                                         std::max(1, world.type(body).hit_points));
  if (world.rules->has(type, game::Trait::has_mana) &&
      !world.rules->has(body.unit.type, game::Trait::has_mana))
    body.unit.mana = game::first_mana;
  body.unit.type = type;
  world.count_food(body, 1);
}

void finish_research(World& world, const Body& building) {
  auto& player = world.owner(building);
  if (game::contains(player.researched, building.product)) return;
  player.researched.insert(
      std::upper_bound(player.researched.begin(), player.researched.end(), building.product),
      building.product);
  world.apply_upgrade(player.slot, building.product);
  for (const auto& effect : (*world.rules)[building.product].effects) {
    for (const auto& name : effect.applies_to) {
      const auto type = world.rules->find(name);
      if (!type) continue;
      for (const auto id : world.living) {
        Body& body = world[id];
        if (effect.converts_to && body.alive() && body.unit.owner == player.slot &&
            body.unit.type == type)
          transform(world, body, world.rules->id(*effect.converts_to));
      }
    }
  }
}

bool finish_training(World& world, const Body& building) {
  const auto& player = world.owner(building);
  const int demand = (*world.rules)[building.product].demand;
  if (demand > 0 && player.demand + demand > std::min(player.supply, game::most_food)) return false;
  Body& recruit = world.add(building.product, building.unit.owner, building.unit.tile);
  world.come_out(recruit, world.box(building));
  world.count_food(recruit, 1);
  world.sleep(recruit, {});
  recruit.next = building.rally;
  return true;
}

}  // namespace

bool produce(World& world, Body& building) {
  const auto& product = (*world.rules)[building.product];
  const Cycle left = building.started + product.time - world.now;
  if (left <= Cycle()) {
    if (product.made_with == game::OrderKind::research) finish_research(world, building);
    if (product.made_with == game::OrderKind::upgrade) transform(world, building, building.product);
    if (product.made_with != game::OrderKind::train || finish_training(world, building))
      return false;
  }
  world.sleep(building, left > Cycle() ? left : wait_for_food);
  return true;
}

bool rise(World& world, Body& building) {
  const auto& type = world.type(building);
  const int pace = world.pace_of(building);
  const Cycle before = std::exchange(
      building.unit.progress, std::min(type.time, (world.now - building.started) * pace / 100));
  const auto health_at = [&](Cycle progress) {
    return (type.hit_points - 1) * progress.count() / std::max(1, type.time.count());
  };
  building.unit.hit_points += health_at(building.unit.progress) - health_at(before);
  if (building.unit.progress < type.time) {
    world.sleep(building, std::min(game::beat, (type.time - building.unit.progress) * 100 / pace));
    return true;
  }
  building.unit.activity = game::Activity::idle;
  world.count_food(building, 1);
  Body& builder = world[building.subject];
  if (builder.alive() && type.gives) {
    // A tanker takes its first load from the platform that it has built.
    builder.task = Task::gather;
    builder.subject = building.unit.id;
    builder.unit.cargo = type.gives;
    world.come_out(builder, world.box(building));
    world.sleep(builder, {});
  } else if (builder.alive()) {
    world.come_out(builder, world.box(building));
    builder.task = Task::idle;
    world.sleep(builder, {});
  }
  return false;
}

void cancel(World& world, Body& building) {
  auto& stock = world.owner(building).stock;
  if (building.task == Task::produce) {
    stock += (*world.rules)[building.product].cost;
    building.task = Task::idle;
    world.sleep(building, {});
  } else if (building.task == Task::rise) {
    for (const auto resource : game::all_resources)
      stock[resource] += world.type(building).cost[resource] * construction_refund_percent / 100;
    world.kill(building);
  }
}

}  // namespace jalad::simulator
