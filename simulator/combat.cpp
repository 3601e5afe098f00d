#include "simulator/combat.h"

#include "game/missile.h"
#include "simulator/spells.h"
#include "simulator/targeting.h"

namespace jalad::simulator {
namespace {

constexpr int flight_distance = 5;

/// Stratagus looks for a target only after this many steps or blows.
constexpr int actions_between_glances = 6;
/// How long a hit keeps a unit's mind on those that can fight.
constexpr Cycle alarm{128};

void back_away(World& world, Body& body, Tile from) {
  for (const Tile step : game::directions) {
    const Tile tile = body.unit.tile + step;
    if (steps(tile, from) > steps(body.unit.tile, from) && try_step(world, body, tile)) return;
  }
  world.sleep(body, game::beat);
}

/// Sends a unit to fight at a tile, and afterward back to where it stands.
void sally(Body& body, Tile tile) {
  body.task = Task::attack_move;
  body.post = body.unit.tile;
  body.goal = tile;
  body.subject = nobody;
  body.until_glance = 0;
}

/// A unit that has left its post turns back once it has nobody to fight.
void lose_victim(const World& world, Body& body) {
  body.subject = nobody;
  if (!body.post || world.now < body.alarmed_until) return;
  body.goal = *std::exchange(body.post, std::nullopt);
  body.until_glance = 0;
}

/// A unit that is hit takes note of its attacker. If it is idle, it goes for it, or else runs.
void react(World& world, Body& victim, const Body& attacker) {
  const auto& type = world.type(victim);
  if (type.step_time == Cycle() || !world.fights(victim, attacker)) return;
  const Tile here = victim.unit.tile;
  const Tile there = attacker.unit.tile;
  if (!type.coward && type.can_hit(world.type(attacker)) && !world.hidden(attacker)) {
    if (victim.task == Task::idle) sally(victim, there);
    if (victim.task != Task::attack_move || victim.subject == attacker.unit.id) return;
    victim.aggressor = attacker.unit.id;
    victim.alarmed_until = world.now + alarm;
    return;
  }
  if (victim.task != Task::idle) return;
  const auto away = [](int own, int other, int side) {
    return std::clamp(own + (own < other ? -flight_distance : flight_distance), 0, side - 1);
  };
  victim.task = Task::move;
  victim.goal = {away(here.x, there.x, world.terrain->width()),
                 away(here.y, there.y, world.terrain->height())};
}

int blow(World& world, const Body& attacker, int armor) {
  const auto& stats = world.stats_of(attacker);
  const int fury = attacker.unit.charms[game::Charm::bloodlust] ? 2 : 1;
  const int damage =
      std::max(0, std::max(fury * stats.basic_damage - armor, 1) + fury * stats.piercing_damage);
  return damage - world.random.below((damage + 2) / 2);
}

void hit(World& world, const Body& attacker, Body& victim, int divisor) {
  wound(world, attacker, victim, blow(world, attacker, world.stats_of(victim).armor) / divisor);
}

void hit_wall(World& world, const Body& attacker, Tile tile, int divisor) {
  if ((*world.terrain)[tile] != game::Ground::wall) return;
  const auto wall = world.rules->resolve("wall", game::Race::human);
  if (!wall) return;
  const auto& type = (*world.rules)[*wall];
  const int lost = world.wood_cut[tile] + blow(world, attacker, type.armor) / divisor;
  world.wood_cut[tile] = static_cast<std::uint8_t>(lost);
  if (lost >= std::min(type.hit_points, UINT8_MAX)) world.clear(tile);
}

void land(World& world, const Strike& strike) {
  const Body& attacker = world[strike.attacker];
  const auto& type = world.type(attacker);
  const auto& weapon = *type.weapon;
  if (weapon.splash_range == 0) {
    if (strike.victim == nobody) hit_wall(world, attacker, strike.tile, 1);
    if (world[strike.victim].in_the_open()) hit(world, attacker, world[strike.victim], 1);
    return;
  }
  const auto divisor = [&](Box box) {
    return std::max(1, distance(Box{strike.tile}, box) * std::max(1, weapon.splash_divisor));
  };
  for (const auto id : bodies_within(world, {strike.tile}, weapon.splash_range - 1)) {
    Body& other = world[id];
    if (id != strike.attacker && other.in_the_open() && type.can_hit(world.type(other)))
      hit(world, attacker, other, divisor(world.box(other)));
  }
  Box{strike.tile}.grown(weapon.splash_range - 1).for_each([&](Tile tile) {
    hit_wall(world, attacker, tile, divisor({tile}));
  });
}

void strike(World& world, Body& body, UnitId victim, Box aim) {
  const auto& weapon = *world.type(body).weapon;
  const Tile from = body.unit.tile;
  body.unit.charms[game::Charm::invisible] = false;
  const auto flight = [&](int pixels) {
    return Cycle(weapon.missile_speed > 0 ? pixels / weapon.missile_speed : 0);
  };
  const Cycle launched = world.now + std::max(weapon.windup, Cycle(1));
  const Cycle lands = launched + flight(distance(Box{from}, aim) * game::pixels_per_tile);
  for (int bounce = 0; bounce < std::max(1, weapon.bounces); ++bounce) {
    world.strikes.push_back({launched, lands + flight(bounce * game::pixels_per_bounce),
                             body.unit.id, victim, game::landing(from, aim.center(), bounce)});
  }
  world.sleep(body, world.blow_time(body));
}

}  // namespace

void wound(World& world, const Body& attacker, Body& victim, int damage) {
  if (victim.unit.charms[game::Charm::unholy_armor]) return;
  if (damage >= victim.unit.hit_points) return world.kill(victim);
  victim.unit.hit_points -= damage;
  react(world, victim, attacker);
}

std::vector<UnitId> bodies_within(const World& world, Box box, int range) {
  std::vector<UnitId> near;
  for (int side = 0; side <= std::ssize(world.players); ++side) {
    world.for_each_near(side, box, range, [&](UnitId id) {
      if (id != nobody && in_reach(box, world.box(world[id]), range)) near.push_back(id);
    });
  }
  std::sort(near.begin(), near.end());
  near.erase(std::unique(near.begin(), near.end()), near.end());
  return near;
}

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

bool engage(World& world, Movement& movement, Body& body) {
  if (!world.type(body).weapon) return false;
  if (!body.auto_casts.empty() && cast_unasked(world, body)) return true;
  if (body.subject != nobody && !world[body.subject].in_the_open()) lose_victim(world, body);
  if (--body.until_glance < 0) {
    body.until_glance = actions_between_glances;
    if (const Body* chosen = reconsider(world, body)) {
      body.subject = chosen->unit.id;
    } else if (body.subject != nobody) {
      lose_victim(world, body);
    }
    body.aggressor = nobody;
  }
  if (body.subject == nobody) return false;
  if (attack(world, movement, body, &world[body.subject], {})) return true;
  lose_victim(world, body);
  return false;
}

void keep_watch(World& world, Body& body) {
  const bool stay = body.task == Task::hold || world.type(body).is_building();
  const Body* enemy = best_target(world, body, stay);
  body.subject = nobody;
  if (enemy == nullptr) return world.sleep(body, glance);
  if (!stay) {
    sally(body, enemy->unit.tile);
    return world.sleep(body, {});
  }
  // Each shot from a post waits for the next look around.
  body.subject = enemy->unit.id;
  strike(world, body, body.subject, world.box(*enemy));
  world.sleep(body, world.type(body).weapon->period + glance - Cycle(1));
}

void land_strikes(World& world) {
  std::erase_if(world.strikes, [&](const Strike& due) {
    if (due.launched == world.now && !world[due.attacker].alive()) return true;
    if (due.lands == world.now) land(world, due);
    return due.lands == world.now;
  });
}

}  // namespace jalad::simulator
