#include "simulator/combat.h"

#include <tuple>

namespace jalad::simulator {
namespace {

constexpr int pixels_per_tile = 32;
constexpr int flight_distance = 5;

bool hostile(const Body& a, const Body& b) {
  return a.unit.owner != b.unit.owner && b.unit.owner != game::neutral_slot;
}

/// Stratagus looks for a target only after this many steps or blows.
constexpr int actions_between_glances = 6;

/// Whether a shot would splash the shooter's own side.
bool endangers_friends(const World& world, const Body& body, const Body& target) {
  bool found = false;
  world.box(target).grown(world.type(body).weapon->splash_range - 1).for_each([&](Tile tile) {
    const UnitId id = world.on_land.at(tile, nobody);
    found |= id != nobody && world[id].unit.owner == body.unit.owner;
  });
  return found;
}

/// Stratagus's order: who is hitting us, who can, the type's priority, nearness, and wounds. The
/// present victim is kept against others that are merely as near or more wounded.
const Body* best_target(const World& world, const Body& body, bool stay) {
  const auto& type = world.type(body);
  const int range = world.stats_of(body).range;
  const int reach = stay ? range : std::max(range, type.reaction_range);
  const Box here = world.box(body);
  const Body* best = nullptr;
  std::tuple<bool, bool, bool, int, int, bool, int, int> highest;
  world.for_each_near(world.side(body) == 0 ? 1 : 0, here, reach, [&](UnitId id) {
    if (id == nobody) return;  // A map can put two things in one place.
    const Body& other = world[id];
    const auto& kind = world.type(other);
    const int apart = distance(here, world.box(other));
    if (apart > reach || !type.can_hit(kind) || kind.wall ||
        (stay && apart < type.weapon->min_range))
      return;
    if (apart > range && !world.flies(body) &&
        world.terrain->region(other.unit.tile) != world.terrain->region(body.unit.tile))
      return;
    const bool threat = kind.can_hit(type);
    const bool spares_friends =
        type.weapon->splash_range < 2 || !endangers_friends(world, body, other);
    const std::tuple rank{
        apart >= type.weapon->min_range && spares_friends,
        threat && other.subject == body.unit.id && apart <= world.stats_of(other).range,
        threat,
        kind.priority,
        -std::max(0, apart - range),
        id == body.subject,
        -100 * other.unit.hit_points / std::max(1, kind.hit_points),
        -static_cast<int>(id)};
    if (best != nullptr && rank <= highest) return;
    best = &other;
    highest = rank;
  });
  return best;
}

void back_away(World& world, Body& body, Tile from) {
  for (const Tile step : game::directions) {
    const Tile tile = body.unit.tile + step;
    if (steps(tile, from) > steps(body.unit.tile, from) && try_step(world, body, tile)) return;
  }
  world.sleep(body, game::beat);
}

/// An idle unit that is hit goes for its attacker, or if it cannot fight back, runs.
void react(World& world, Body& victim, const Body& attacker) {
  const auto& type = world.type(victim);
  if (victim.task != Task::idle || type.step_time == Cycle() || !hostile(victim, attacker)) return;
  const Tile here = victim.unit.tile;
  const Tile there = attacker.unit.tile;
  if (!type.coward && type.can_hit(world.type(attacker))) {
    victim.task = Task::attack_move;
    victim.goal = there;
    victim.queue = {{.kind = game::OrderKind::attack, .tile = here}};
    return;
  }
  const auto away = [](int own, int other, int side) {
    return std::clamp(own + (own < other ? -flight_distance : flight_distance), 0, side - 1);
  };
  victim.task = Task::move;
  victim.goal = {away(here.x, there.x, world.terrain->width()),
                 away(here.y, there.y, world.terrain->height())};
}

void hit(World& world, const Body& attacker, Body& victim, int divisor) {
  const auto& stats = world.stats_of(attacker);
  int damage =
      std::max(stats.basic_damage - world.stats_of(victim).armor, 1) + stats.piercing_damage;
  damage = (damage - world.random.below((damage + 2) / 2)) / divisor;
  if (damage >= victim.unit.hit_points) return world.kill(victim);
  victim.unit.hit_points -= damage;
  react(world, victim, attacker);
}

void land(World& world, const Strike& strike) {
  const Body& attacker = world[strike.attacker];
  const auto& type = world.type(attacker);
  const auto& weapon = *type.weapon;
  if (weapon.splash_range == 0) {
    if (world[strike.victim].in_the_open()) hit(world, attacker, world[strike.victim], 1);
    return;
  }
  for (const auto id : world.living) {
    Body& other = world[id];
    const int apart = distance(Box{strike.tile}, world.box(other));
    if (apart >= weapon.splash_range || id == strike.attacker || !other.in_the_open() ||
        !type.can_hit(world.type(other)))
      continue;
    hit(world, attacker, other, apart == 0 ? 1 : apart * std::max(1, weapon.splash_divisor));
  }
}

void strike(World& world, Body& body, UnitId victim, Box aim) {
  const auto& weapon = *world.type(body).weapon;
  const Tile from = body.unit.tile;
  Tile tile = aim.center();
  const auto flight = [&](int tiles) {
    return Cycle(weapon.missile_speed > 0 ? tiles * pixels_per_tile / weapon.missile_speed : 0);
  };
  const Cycle launched = world.now + std::max(weapon.windup, Cycle(1));
  Cycle lands = launched + flight(distance(Box{from}, aim));
  const Tile onward{std::clamp(tile.x - from.x, -1, 1), std::clamp(tile.y - from.y, -1, 1)};
  for (int bounce = 0; bounce < std::max(1, weapon.bounces); ++bounce) {
    world.strikes.push_back({launched, lands, body.unit.id, victim, tile});
    tile = tile + onward;
    lands += flight(1);
  }
  world.sleep(body, weapon.period);
}

}  // namespace

bool attack(World& world, Movement& movement, Body& body, const Body* victim, Tile tile) {
  const Box aim = victim != nullptr ? world.box(*victim) : Box{tile};
  const int range = world.stats_of(body).range;
  const int apart = distance(world.box(body), aim);
  if (apart < world.type(body).weapon->min_range) {
    back_away(world, body, aim.center());
  } else if (apart <= range) {
    strike(world, body, victim != nullptr ? victim->unit.id : nobody, aim);
  } else {
    return movement.approach(world, body, aim, range) != Stride::stopped;
  }
  return true;
}

bool engage(World& world, Movement& movement, Body& body, bool stay) {
  const auto& type = world.type(body);
  const Body* victim = body.subject != nobody ? &world[body.subject] : nullptr;
  if (type.weapon && (--body.until_glance < 0 || (victim != nullptr && !victim->in_the_open()))) {
    victim = best_target(world, body, stay || type.is_building());
    body.until_glance = actions_between_glances;
  }
  const bool engaged = victim != nullptr && attack(world, movement, body, victim, {});
  body.subject = engaged ? victim->unit.id : nobody;
  return engaged;
}

void land_strikes(World& world) {
  std::erase_if(world.strikes, [&](const Strike& due) {
    if (due.launched == world.now && !world[due.attacker].alive()) return true;
    if (due.lands == world.now) land(world, due);
    return due.lands == world.now;
  });
}

}  // namespace jalad::simulator
