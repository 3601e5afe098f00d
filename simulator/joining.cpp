// Takes up a game in progress, which another engine may have played so far.

#include "simulator/simulator.h"
#include "simulator/tasks.h"

namespace jalad::simulator {
namespace {

using game::Activity;
using game::OrderKind;
using game::Unit;
using game::View;

constexpr Cycle charm_left{400};

/// What a building is making. Of an enemy's that cannot be seen, so it is taken to be the kind that
/// its owner has most of. An enemy's research is left out.
std::optional<game::TypeId> product_of(const View& view, const Unit& maker,
                                       const std::vector<game::Job>& jobs) {
  for (const auto& job : jobs) {
    if (job.actor == maker.id) return job.product;
  }
  if (maker.activity == Activity::researching) return std::nullopt;
  const auto kind = maker.activity == Activity::training ? OrderKind::train : OrderKind::upgrade;
  std::optional<game::TypeId> likeliest;
  for (const auto id : view.rules().all()) {
    if (view.rules()[id].made_with != kind || !game::contains(view.rules().makers(id), maker.type))
      continue;
    const auto rank = [&](game::TypeId type) {
      return std::pair(view.count(type), -view.rules()[type].cost.gold);
    };
    if (!likeliest || rank(id) > rank(*likeliest)) likeliest = id;
  }
  return likeliest;
}

void resume_building(World& world, Body& body, const View& view, const Unit& seen,
                     const std::vector<game::Job>& jobs) {
  body.started = world.now - seen.progress;
  if (!seen.complete()) {
    body.task = Task::rise;
  } else if (seen.activity > Activity::constructing) {
    const auto product = product_of(view, seen, jobs);
    body.task = product ? Task::produce : Task::idle;
    body.product = product.value_or(game::TypeId());
  }
}

/// True if the worker is putting up a building, and has gone inside it.
bool resume_construction(World& world, Body& worker) {
  for (const auto id : world.buildings) {
    Body& site = world[id];
    if (site.unit.complete() || site.subject != nobody || site.unit.owner != worker.unit.owner ||
        !world.box(site).contains(worker.unit.tile))
      continue;
    site.subject = worker.unit.id;
    worker.container = id;
    worker.task = Task::build;
    world.sleep(worker, 2 * world.type(site).time + game::beat);  // The building wakes it sooner.
    return true;
  }
  return false;
}

void resume_unit(World& world, Body& body, const View& view, const Unit& seen,
                 const std::vector<game::Job>& jobs) {
  const auto& type = world.type(body);
  if (!type.harvests.empty() && resume_construction(world, body)) return;
  if (const Unit* ship = view.aboard(seen)) {
    body.container = ship->id;
    return;
  }
  // How long its charms have left cannot be seen.
  body.charmed_until.fill(world.now + charm_left);
  world.set_down(body);
  const auto job = std::find_if(jobs.begin(), jobs.end(), [&](const game::Job& one) {
    return one.actor == seen.id && one.unpaid();
  });
  if (job != jobs.end()) {
    give(world, body, {.kind = OrderKind::build, .tile = job->site, .product = job->product});
  } else if (const auto resource = view.gathering(seen)) {
    if (std::exchange(body.unit.cargo, resource) != resource) body.unit.amount = 0;
    const bool at_tree = seen.target && view.terrain()[*seen.target] == game::Ground::forest;
    body.goal = body.origin = at_tree ? *seen.target : body.unit.tile;
    body.task = Task::gather;
  } else if ((type.is_soldier() || type.is_warship()) && !seen.idle() && seen.target) {
    give(world, body, {.kind = OrderKind::attack, .tile = seen.target});
  }
}

World joined(const game::Rules& rules, const game::Position& position, int seed) {
  const auto& state = position.state;
  const auto [own, enemy] = position.slots;
  // A terrain finds its regions on first use, so two games must not share one.
  World world(rules, {{}, state.terrain->with({}), {state.player(own), state.player(enemy)}}, seed);
  world.now = state.cycle;
  const auto plays = [&](const Unit& unit) {
    return unit.id > nobody &&
           (unit.owner == game::neutral_slot || game::contains(position.slots, unit.owner));
  };
  for (const auto& unit : state.units) {
    if (!plays(unit)) continue;
    // The dead keep their ids, so that the players' memories still fit.
    world.bodies.resize(static_cast<std::size_t>(unit.id));
    world.wakes.resize(world.bodies.size(), Cycle::max());
    Body& body = world.add(unit.type, unit.owner, unit.tile);
    body.unit = unit;
    body.unit.hit_points = std::max(1, unit.hit_points);
    body.unit.target.reset();
    if (unit.complete()) world.count_food(body, 1);
    if (rules[unit.type].is_building()) world.occupy(body, true);
  }
  for (const auto& unit : state.units) {
    if (unit.id < nobody) world.add(unit.type, unit.owner, unit.tile).unit.amount = unit.amount;
  }
  const std::array views{View(state, rules, own), View(state, rules, enemy)};
  for (const auto& unit : state.units) {
    if (!plays(unit)) continue;
    const auto resume = rules[unit.type].is_building() ? resume_building : resume_unit;
    resume(world, world[unit.id], views[unit.owner == own ? 0 : 1], unit, position.jobs);
  }
  return world;
}

}  // namespace

Simulator::Simulator(const game::Rules& rules, const game::Position& position, int seed)
    : gifts_(position.gifts), world_(joined(rules, position, seed)), movement_(world_) {
  publish();
}

}  // namespace jalad::simulator
