#include "simulator/tasks.h"

#include "simulator/combat.h"
#include "simulator/labor.h"
#include "simulator/production.h"
#include "simulator/sailing.h"
#include "simulator/spells.h"

namespace jalad::simulator {
namespace {

using game::Activity;
using game::OrderKind;

/// How often a critter ambles on.
constexpr Cycle amble{240};
constexpr Cycle until_ordered{100'000};

void start_gathering(World& world, Body& body, const game::Order& order) {
  const auto resource =
      order.target ? world.type(world[*order.target]).gives : game::Resource::wood;
  if (std::exchange(body.unit.cargo, resource) != resource) body.unit.amount = 0;
  body.task = Task::gather;
}

void start(World& world, Body& body, const game::Order& order) {
  body.goal = order.tile.value_or(body.unit.tile);
  body.origin = body.unit.tile;
  body.product = order.product.value_or(game::TypeId());
  body.started = world.now - Cycle(1);  // The first cycle of work is this one.
  body.balks = 0;
  body.until_glance = 0;
  body.aggressor = nobody;
  body.post.reset();
  body.path.clear();
  if (order.kind != OrderKind::return_goods) body.subject = order.target.value_or(nobody);
  switch (order.kind) {
    case OrderKind::stand_ground: body.task = Task::hold; break;
    case OrderKind::move: body.task = Task::move; break;
    case OrderKind::patrol: body.task = Task::patrol; break;
    case OrderKind::follow:
    case OrderKind::defend: body.task = Task::follow; break;
    case OrderKind::attack:
      body.task = !world.type(body).weapon ? Task::attack_move
                  : order.target || (*world.terrain)[body.goal] == game::Ground::wall
                      ? Task::attack
                      : Task::attack_move;
      break;
    case OrderKind::board: body.task = Task::board; break;
    case OrderKind::unload: body.task = Task::unload; break;
    case OrderKind::cast: {
      const auto spell = spell_number(*world.rules, order.spell);
      body.task = spell ? Task::cast : Task::idle;
      body.spell = spell.value_or(0);
      break;
    }
    case OrderKind::attack_ground: body.task = Task::bombard; break;
    case OrderKind::harvest: start_gathering(world, body, order); break;
    case OrderKind::return_goods:
      body.task = body.unit.amount > 0 ? Task::deliver : Task::idle;
      break;
    case OrderKind::repair: body.task = Task::repair; break;
    case OrderKind::build: body.task = Task::build; break;
    case OrderKind::explore:
      body.task = Task::move;
      body.goal = {world.random.below(world.terrain->width()),
                   world.random.below(world.terrain->height())};
      break;
    default: body.task = produces(order.kind) ? Task::produce : Task::idle;
  }
}

/// Each time that it finds its way blocked, a unit settles for a tile farther from the goal.
bool walk(World& world, Movement& movement, Body& body) {
  return movement.approach(world, body, {body.goal}, body.balks) == Stride::under_way;
}

void stand(World& world, Body& body) {
  const auto& type = world.type(body);
  if (body.unit.owner == game::neutral_slot && !type.is_building()) {
    try_step(world, body, body.unit.tile + game::directions[world.random.below(8)]);
    return world.sleep(body, amble);
  }
  if (body.container != nobody) return world.sleep(body, until_ordered);
  if (!body.auto_casts.empty() && cast_unasked(world, body)) return;
  if (!type.weapon || type.coward)
    return world.sleep(body, type.is_building() ? until_ordered : glance);
  keep_watch(world, body);
}

bool attack_move(World& world, Movement& movement, Body& body) {
  if (engage(world, movement, body) || walk(world, movement, body)) return true;
  if (!body.post) return false;
  body.goal = *std::exchange(body.post, std::nullopt);
  body.until_glance = 0;
  return true;
}

/// A body whose victim has gone into the fog goes to where that was.
bool lose_sight(World& world, Body& body) {
  start(world, body, {.kind = OrderKind::attack, .tile = world[body.subject].unit.tile});
  return true;
}

/// False once the task is over.
bool carry_on(World& world, Movement& movement, Body& body) {
  const Body& subject = world[body.subject];
  switch (body.task) {
    case Task::move: return walk(world, movement, body);
    case Task::attack_move: return attack_move(world, movement, body);
    case Task::attack:
      if (body.subject == nobody)
        return (*world.terrain)[body.goal] == game::Ground::wall &&
               attack(world, movement, body, nullptr, body.goal);
      if (subject.in_the_open() && !world.type(subject).is_building() &&
          !world.in_sight_of(body, subject))
        return lose_sight(world, body);
      return subject.in_the_open() && !world.hidden(subject) &&
             attack(world, movement, body, &subject, {});
    case Task::board: return board(world, movement, body);
    case Task::unload: return unload(world, movement, body);
    case Task::cast: return cast(world, movement, body);
    case Task::bombard: return attack(world, movement, body, nullptr, body.goal);
    case Task::gather: return gather(world, movement, body);
    case Task::deliver: return deliver(world, movement, body);
    case Task::repair: return repair(world, movement, body);
    case Task::build: return build(world, movement, body);
    case Task::produce: return produce(world, body);
    case Task::rise: return rise(world, body);
    case Task::patrol:
      if (engage(world, movement, body) || walk(world, movement, body)) return true;
      std::swap(body.goal, body.origin);
      world.sleep(body, {});
      return true;
    case Task::follow:
      if (subject.alive() &&
          movement.approach(world, body, world.box(subject), 1) != Stride::under_way)
        world.sleep(body, glance);
      return subject.alive();
    case Task::hold: stand(world, body); return true;
    default: return false;
  }
}

}  // namespace

void give(World& world, Body& body, const game::Order& order) {
  const bool building = world.type(body).is_building();
  if (order.kind >= OrderKind::cancel_build && order.kind <= OrderKind::cancel_research)
    return cancel(world, body);
  // Repairing unasked is left out.
  if (order.kind == OrderKind::auto_repair) return;
  if (order.kind == OrderKind::auto_cast) {
    const auto spell = spell_number(*world.rules, order.spell);
    if (spell) std::erase(body.auto_casts, *spell);
    if (spell && order.on) body.auto_casts.push_back(*spell);
    return;
  }
  if (building && produces(order.kind)) {
    world.owner(body).stock -= (*world.rules)[*order.product].cost;
    body.queue.push_back(order);
    if (body.task != Task::produce) body.task = Task::idle;
  } else if (building && !world.type(body).weapon) {
    body.rally = order;
  } else if (order.queued) {
    body.queue.push_back(order);
  } else {
    body.queue.clear();
    body.next = order;
  }
  if (body.task == Task::idle && body.subject == nobody)
    world.wakes[static_cast<std::size_t>(body.unit.id)] = world.now;
}

void act(World& world, Movement& movement, Body& body) {
  world.sleep(body, {});
  if (body.next && body.container == nobody)
    start(world, body, *std::exchange(body.next, std::nullopt));
  if (carry_on(world, movement, body) || !body.alive()) return;
  if (body.task != Task::idle) body.subject = nobody;
  body.task = Task::idle;
  if (body.queue.empty()) return stand(world, body);
  start(world, body, body.queue.front());
  body.queue.erase(body.queue.begin());
  world.sleep(body, {});
}

void show_task(const World& world, const Body& body, game::Unit& unit) {
  if (body.task == Task::rise) return;
  unit.activity =
      body.task == Task::idle && !body.next && body.queue.empty() ? Activity::idle : Activity::busy;
  unit.progress = {};
  if (body.task == Task::produce) {
    const auto& product = (*world.rules)[body.product];
    unit.activity = product.made_with == OrderKind::train      ? Activity::training
                    : product.made_with == OrderKind::research ? Activity::researching
                                                               : Activity::upgrading;
    unit.progress = std::min(product.time, world.now - body.started);
  } else if (body.task != Task::idle && body.task != Task::hold) {
    const bool chopping = body.task == Task::gather && unit.cargo == game::Resource::wood;
    const UnitId other = body.task == Task::deliver ? body.depot : chopping ? nobody : body.subject;
    unit.target = other != nobody ? world[other].unit.tile : body.goal;
  }
}

}  // namespace jalad::simulator
