#include "simulator/spells.h"

#include "game/missile.h"
#include "game/sorcery.h"
#include "simulator/combat.h"

namespace jalad::simulator {
namespace {

using game::Magic;
using game::Working;

/// In pixels a cycle, of all that a spell throws.
constexpr int missile_speed = 16;
/// From the cast until a storm's first shard is down.
constexpr Cycle storm_delay{12};
constexpr Cycle whirl_drift{100};
constexpr Cycle trap_period{5};
/// For how long a corpse can be raised.
constexpr Cycle corpse_time{800};

const Magic& magic_of(const World& world, int spell) {
  return world.rules->data().spells.at(spell);
}

Tile scattered(World& world, Tile middle, int radius) {
  const auto along = [&](int at, int side) {
    return std::clamp(at + world.random.below(2 * radius + 1) - radius, 0, side - 1);
  };
  const int x = along(middle.x, world.terrain->width());
  return {x, along(middle.y, world.terrain->height())};
}

Cycle flight(int pixels) { return Cycle(pixels / missile_speed); }

void charm(World& world, const Magic& magic, const Body& caster, Body& target) {
  using enum game::Charm;
  if (magic.damage > 0)
    wound(world, caster, target, std::max(1, target.unit.hit_points * magic.damage / 100));
  target.unit.charms[*magic.charm] = true;
  target.charmed_until[static_cast<std::size_t>(*magic.charm)] = world.now + magic.duration;
  if (magic.charm == slow || magic.charm == haste)
    target.unit.charms[magic.charm == slow ? haste : slow] = false;
}

/// It is cast as often as it has an effect, and the caster has paid for once.
void adjust_vitals(World& world, const Magic& magic, Body& caster, Body& target) {
  const int room = magic.damage < 0 ? world.type(target).hit_points - target.unit.hit_points
                                    : target.unit.hit_points;
  const int more = std::clamp(room / std::max(1, std::abs(magic.damage)) - 1, 0,
                              caster.unit.mana / std::max(1, magic.mana));
  caster.unit.mana -= more * magic.mana;
  if (magic.damage < 0) {
    target.unit.hit_points += std::min(room, -magic.damage * (1 + more));
  } else {
    wound(world, caster, target, magic.damage * (1 + more));
  }
}

void demolish(World& world, const Magic& magic, const Body& sapper) {
  const Tile middle = sapper.unit.tile;
  Box{middle}.grown(magic.radius).for_each([&](Tile tile) {
    using enum game::Ground;
    if (dot(tile - middle, tile - middle) <= magic.radius * magic.radius &&
        game::contains(std::array{forest, rock, wall}, (*world.terrain)[tile]))
      world.clear(tile);
  });
  for (const auto id : bodies_within(world, {middle}, magic.radius)) {
    if (!world.flies(world[id]) && world[id].in_the_open())
      wound(world, sapper, world[id], magic.damage);
  }
}

void drain(World& world, const Magic& magic, Body& caster, Tile tile) {
  int left = magic.damage;
  for (const auto id : bodies_within(world, {tile}, magic.radius)) {
    Body& victim = world[id];
    if (left == 0 || !world.fights(caster, victim) ||
        !world.rules->has(victim.unit.type, game::Trait::organic))
      continue;
    const int taken = std::min(left, victim.unit.hit_points);
    left -= taken;
    wound(world, caster, victim, taken);
  }
  if (caster.alive())
    caster.unit.hit_points =
        std::min(world.type(caster).hit_points, caster.unit.hit_points + magic.damage - left);
}

Body& conjure(World& world, const Magic& magic, int owner, Tile tile) {
  Body& made = world.add(world.rules->id(*magic.makes), owner, tile);
  world.set_down(made);
  world.count_food(made, 1);
  world.sleep(made, {});
  return made;
}

/// One who has lately died on foot within `reach` of a tile, or null.
Body* corpse_near(World& world, Tile tile, int reach) {
  const auto found = std::ranges::find_if(world.bodies, [&](const Body& body) {
    return !body.alive() && body.started > Cycle() && world.now - body.started < corpse_time &&
           body.container == nobody && steps(body.unit.tile, tile) <= reach &&
           world.rules->has(body.unit.type, game::Trait::organic) && !world.flies(body);
  });
  return found != world.bodies.end() ? &*found : nullptr;
}

/// Hits all within `radius` of a tile that the caster could attack, and those off the tile by half.
void blast(World& world, const Body& caster, Tile tile, int radius, auto&& damage) {
  for (const auto id : bodies_within(world, {tile}, radius)) {
    Body& victim = world[id];
    if (id != caster.unit.id && victim.in_the_open() &&
        world.type(caster).can_hit(world.type(victim)))
      wound(world, caster, victim, damage() / (world.box(victim).contains(tile) ? 1 : 2));
  }
}

/// False once it is over.
bool take_effect(World& world, Hazard& hazard) {
  const Magic& magic = magic_of(world, hazard.spell);
  Body& caster = world[hazard.caster];
  Body& bearer = world[hazard.bearer];
  const auto fixed = [&] { return magic.damage; };
  const bool holds =
      bearer.in_the_open() && game::takes_hold(magic, bearer.unit, *world.rules) && caster.alive();
  switch (magic.working) {
    case Working::charm:
      if (holds) charm(world, magic, caster, bearer);
      return false;
    case Working::vitals:
      if (holds) adjust_vitals(world, magic, caster, bearer);
      return false;
    case Working::polymorph:
      if (!holds) return false;
      world.kill(bearer);
      conjure(world, magic, game::neutral_slot, bearer.unit.tile);
      return false;
    case Working::raise:
      if (Body* corpse = corpse_near(world, hazard.tile, 1)) {
        corpse->started = {};
        conjure(world, magic, caster.unit.owner, corpse->unit.tile).expires =
            world.now + magic.duration;
      }
      return false;
    case Working::drain: drain(world, magic, caster, hazard.tile); return false;
    case Working::bolt: blast(world, caster, hazard.tile, magic.radius, fixed); return false;
    case Working::trap:
      hazard.due += trap_period;
      if (world.on_land.at(hazard.tile, nobody) == nobody) return true;
      wound(world, caster, world[world.on_land[hazard.tile]], magic.damage);
      return false;
    case Working::storm:
      blast(world, caster, hazard.tile, 0,
            [&] { return world.random.below(std::max(1, magic.damage)); });
      break;
    case Working::whirl:
      if ((hazard.ends - world.now) % whirl_drift < magic.period)
        hazard.tile = scattered(world, hazard.tile, 1);
      blast(world, caster, hazard.tile, 0, fixed);
      break;
    case Working::shield:
      if (!bearer.in_the_open()) return false;
      for (const auto id : bodies_within(world, world.box(bearer), magic.radius)) {
        if (id != hazard.bearer && world[id].in_the_open())
          wound(world, caster, world[id], magic.damage);
      }
      break;
    default: return false;
  }
  hazard.due += std::max(magic.period, Cycle(1));
  return true;
}

/// Pays for a spell and sends it on its way, and the caster sleeps until it can act again.
void release(World& world, Body& caster, int spell, UnitId bearer, Tile tile) {
  const Magic& magic = magic_of(world, spell);
  const auto weapon = world.type(caster).weapon.value_or(game::Weapon());
  caster.unit.mana -= magic.mana;
  caster.unit.charms[game::Charm::invisible] = false;
  world.sleep(caster, world.blow_time(caster));
  const Cycle cast_at = world.now + weapon.windup;
  const auto add = [&](Tile where, Cycle delay) {
    world.hazards.push_back(
        {spell, caster.unit.id, bearer, where, cast_at + delay, cast_at + delay + magic.duration});
  };
  const Cycle way = flight(game::distance({caster.unit.tile}, {tile}) * game::pixels_per_tile);
  switch (magic.working) {
    case Working::none: break;
    case Working::demolish: demolish(world, magic, caster); break;
    case Working::drain: add(tile, way); break;
    case Working::storm:
      for (int i = 0; i < magic.count; ++i) add(scattered(world, tile, magic.radius), storm_delay);
      break;
    case Working::bolt:
      for (int i = 0; i < magic.count; ++i)
        add(game::landing(caster.unit.tile, tile, i), way + flight(i * game::pixels_per_bounce));
      break;
    case Working::trap:
      for (int i = 0; i < magic.count; ++i)
        add(i == 0 ? tile : tile + game::directions.at(2 * i % game::directions.size()), {});
      break;
    default: add(tile, {});
  }
}

/// Whether a body is striking, or about to.
bool in_a_fight(const World& world, const Body& body) {
  const auto& type = world.type(body);
  return type.weapon && !type.coward && body.subject != nobody &&
         (body.task == Task::attack || body.task == Task::attack_move || body.task == Task::hold) &&
         in_reach(world.box(body), world.box(world[body.subject]), type.reaction_range);
}

bool calls_for(const World& world, const Magic& magic, const Body& caster, const Body& other) {
  if (!other.in_the_open() ||
      (magic.helps() ? other.unit.owner != caster.unit.owner
                     : !world.fights(caster, other) || world.hidden(other)) ||
      !game::takes_hold(magic, other.unit, *world.rules))
    return false;
  if (magic.working == Working::vitals) return true;
  return magic.helps() ? in_a_fight(world, other)
                       : magic.working != Working::charm || !world.type(other).coward;
}

}  // namespace

std::optional<int> spell_number(const game::Rules& rules, const std::string& name) {
  const Magic* magic = rules.magic(name);
  return magic != nullptr ? std::optional<int>(magic - rules.data().spells.data()) : std::nullopt;
}

bool cast(World& world, Movement& movement, Body& caster) {
  const Magic& magic = magic_of(world, caster.spell);
  const Body& target = world[caster.subject];
  if (caster.unit.mana < magic.mana || (caster.subject != nobody && !target.in_the_open()) ||
      (magic.working == Working::raise && corpse_near(world, caster.goal, 1) == nullptr))
    return false;
  const Box aim = caster.subject != nobody ? world.box(target) : Box{caster.goal};
  const Stride stride = movement.approach(world, caster, aim, magic.range);
  if (stride != Stride::arrived) return stride == Stride::under_way;
  release(world, caster, caster.spell, caster.subject, aim.corner);
  // It is busy until it wakes, and then finds that it has come to where it was going.
  if (!magic.repeats) {
    caster.task = Task::move;
    caster.subject = nobody;
    caster.goal = caster.unit.tile;
  }
  return true;
}

bool cast_unasked(World& world, Body& caster) {
  for (const int spell : caster.auto_casts) {
    const Magic& magic = magic_of(world, spell);
    if (caster.unit.mana < magic.mana || magic.working == Working::none) continue;
    if (magic.working == Working::raise) {
      const Body* corpse = corpse_near(world, caster.unit.tile, magic.range);
      if (corpse == nullptr) continue;
      release(world, caster, spell, nobody, corpse->unit.tile);
      return true;
    }
    auto near = bodies_within(world, world.box(caster),
                              magic.working == Working::demolish ? magic.radius : magic.range);
    std::erase_if(near, [&](UnitId id) { return !calls_for(world, magic, caster, world[id]); });
    if (near.empty()) continue;
    const UnitId chosen = near[world.random.below(static_cast<int>(near.size()))];
    release(world, caster, spell, chosen, world.box(world[chosen]).center());
    return true;
  }
  return false;
}

void work_spells(World& world) {
  if (world.hazards.empty()) return;
  std::vector<Hazard> lasting;
  for (auto hazard : std::exchange(world.hazards, {})) {
    if (hazard.due > world.now || (take_effect(world, hazard) && hazard.due < hazard.ends))
      lasting.push_back(hazard);
  }
  world.hazards = std::move(lasting);
}

void age_spells(World& world) {
  constexpr Cycle second = std::chrono::seconds(1);
  if (world.now % second >= game::beat) return;
  for (const auto id : world.living) {
    Body& body = world[id];
    if (world.rules->has(body.unit.type, game::Trait::has_mana))
      body.unit.mana = std::min(game::most_mana, body.unit.mana + 1);
    if (body.expires && world.now >= *body.expires && body.alive()) world.kill(body);
    if (body.unit.charms == game::Charms()) continue;
    for (const auto one : game::all_charms)
      body.unit.charms[one] &= world.now < body.charmed_until[static_cast<std::size_t>(one)];
  }
}

}  // namespace jalad::simulator
