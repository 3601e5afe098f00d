#include "simulator/world.h"

#include "game/waters.h"

namespace jalad::simulator {

World::World(const game::Rules& given, const game::State& start, int seed)
    : rules(&given),
      terrain(start.terrain),
      wood_cut(terrain->width(), terrain->height()),
      bodies(1),
      wakes(1),
      players(start.players),
      random{static_cast<std::uint64_t>(seed)} {
  derive_the_rest();
  for (auto& player : players) player.supply = player.demand = 0;

  for (const auto& unit : start.units) {
    const auto& kind = given[unit.type];
    Body& body = add(unit.type, unit.owner, unit.tile);
    body.unit.amount = unit.amount;
    if (unit.hit_points > 0) body.unit.hit_points = unit.hit_points;
    count_food(body, 1);
    if (kind.is_building()) occupy(body, true);
  }
  for (const auto id : living) {
    if (!type((*this)[id]).is_building()) set_down((*this)[id]);
  }
}

bool World::has_room(const Body& body, Tile tile) const {
  if (flies(body)) return in_air.contains(tile) && in_air[tile] == nobody;
  if (!sails(body)) return walkable((*terrain)[tile]) && on_land[tile] == nobody;
  bool room = true;
  Box{tile, type(body).size}.for_each([&](Tile under) {
    room = room && floats_on((*terrain)[under], type(body)) &&
           (on_land[under] == nobody || on_land[under] == body.unit.id);
  });
  return room;
}

bool World::hidden(const Body& body) const {
  if (body.unit.charms[game::Charm::invisible]) return true;
  return rules->has(body.unit.type, game::Trait::cloaked) &&
         std::ranges::none_of(living, [&](UnitId id) {
           const Body& other = (*this)[id];
           return rules->has(other.unit.type, game::Trait::detector) && other.alive() &&
                  other.unit.complete() && fights(body, other) &&
                  in_reach(box(other), box(body), type(other).sight);
         });
}

std::vector<UnitId> World::passengers(const Body& ship) const {
  std::vector<UnitId> aboard;
  std::ranges::copy_if(living, std::back_inserter(aboard), [&](UnitId id) {
    return (*this)[id].container == ship.unit.id && (*this)[id].alive();
  });
  return aboard;
}

void World::set_down(Body& body) {
  const Tile tile = body.unit.tile;
  if (has_room(body, tile)) {
    occupy(body, true);
  } else {
    come_out(body, {tile}, tile);
  }
}

void World::derive_the_rest() {
  const int count = static_cast<int>(players.size());
  sides.fill(count);
  foes.assign(count + 1, {});
  for (int one = 0; one < count; ++one) {
    sides.at(players[one].slot) = one;
    for (int other = 0; other < count; ++other) {
      if (players[one].fights(players[other].slot)) foes[one].push_back(other);
    }
  }
  foes[count] = {0};
  presence.assign(2 * foes.size(), {});

  std::vector<Stats> base;
  for (const auto id : rules->all()) {
    const auto& kind = (*rules)[id];
    const auto weapon = kind.weapon.value_or(game::Weapon());
    base.push_back({kind.armor, weapon.basic_damage, weapon.piercing_damage, weapon.range});
  }
  stats.assign(game::neutral_slot + 1, base);
  for (const auto& player : players) {
    for (const auto upgrade : player.researched) apply_upgrade(player.slot, upgrade);
  }

  on_land = in_air = {terrain->width(), terrain->height()};
  passable = terrain->open();
  passable_tiles = terrain->open_tiles();
  on_foot = {terrain->width(), terrain->height()};
  for (const Body& body : bodies) {
    if (!body.alive()) continue;
    enlist(body);
    if (body.container == nobody) occupy(body, true);
  }
}

void World::apply_upgrade(int slot, game::TypeId upgrade) {
  for (const auto& effect : (*rules)[upgrade].effects) {
    for (const auto& name : effect.applies_to) {
      const auto improved = rules->find(name);
      if (!improved) continue;
      for (const auto& change : effect.changes)
        improve(stats.at(slot)[static_cast<std::size_t>(*improved)], change);
    }
  }
}

void World::enlist(const Body& body) {
  living.push_back(body.unit.id);
  if (type(body).is_building()) buildings.push_back(body.unit.id);
  widest = std::max(widest, type(body).size);
}

Body& World::add(game::TypeId type, int owner, Tile tile) {
  wakes.push_back(now);
  enlist(bodies.emplace_back(Body{{.id = static_cast<UnitId>(bodies.size()),
                                   .type = type,
                                   .owner = owner,
                                   .tile = tile,
                                   .hit_points = std::max(1, (*rules)[type].hit_points)}}));
  if (rules->has(type, game::Trait::has_mana)) bodies.back().unit.mana = game::first_mana;
  return bodies.back();
}

void World::occupy(const Body& body, bool present) {
  // What cannot be hurt, such as a circle of power, can be walked over.
  if (type(body).hit_points == 0) return;
  const Box area = type(body).is_building() || sails(body) ? box(body) : Box{body.unit.tile};
  (flies(body) ? in_air : on_land).fill(area, present ? body.unit.id : nobody);
  presence[2 * side(body) + (flies(body) ? 1 : 0)].set(body.unit.tile, present);
  if (type(body).is_building()) {
    area.for_each([&](Tile tile) { set_passable(tile, !present && walkable((*terrain)[tile])); });
  } else if (type(body).walks()) {
    on_foot.fill(area, present);
  }
}

void World::set_passable(Tile tile, bool open) {
  passable.fill({tile}, open ? 1 : 0);
  passable_tiles.fill({tile}, open);
}

void World::clear(Tile tile) {
  terrain = terrain->with({{tile, game::Ground::land}});
  set_passable(tile, on_land[tile] == nobody);
}

void World::enter(Body& body, const Body& container) {
  occupy(body, false);
  body.container = container.unit.id;
  body.unit.tile = container.unit.tile;
}

void World::come_out(Body& body, Box from, std::optional<Tile> toward) {
  if (sails(body)) from = {from.corner - Tile{1, 1}, from.size + 1};
  std::optional<std::pair<int, Tile>> best;
  // Ring after ring, against the clock from the top of the west side, which settles ties.
  for (int margin = 1; !best && margin < game::largest_map_side; ++margin) {
    const Box ring = from.grown(margin);
    Tile tile = ring.corner;
    for (const Tile step : {Tile{0, 1}, Tile{1, 0}, Tile{0, -1}, Tile{-1, 0}}) {
      for (int i = 1; i < ring.size; ++i) {
        tile = tile + step;
        if (!has_room(body, tile)) continue;
        const Tile aim = toward.value_or(tile);
        const int square =
            (tile.x - aim.x) * (tile.x - aim.x) + (tile.y - aim.y) * (tile.y - aim.y);
        if (!best || square < best->first) best = {square, tile};
      }
    }
  }
  body.container = nobody;
  body.path.clear();
  if (best) body.unit.tile = best->second;
  if (best) occupy(body, true);
}

void World::kill(Body& body) {
  if (body.container == nobody) occupy(body, false);
  if (body.unit.complete()) count_food(body, -1);
  body.unit.hit_points = 0;
  body.path = {};
  wakes[static_cast<std::size_t>(body.unit.id)] = Cycle::max();
  body.started = now;
  if (type(body).seats > 0) {
    for (const auto id : passengers(body)) kill((*this)[id]);
  }
  if (!type(body).is_building()) return;
  // A map's buildings can overlap.
  for (const auto id : buildings) {
    if ((*this)[id].alive() && distance(box((*this)[id]), box(body)) == 0)
      occupy((*this)[id], true);
  }
  for (const auto id : living) {
    Body& guest = (*this)[id];
    if (guest.container != body.unit.id || !guest.alive()) continue;
    come_out(guest, box(body));
    if (guest.task == Task::build) guest.task = Task::idle;
    sleep(guest, {});
  }
  if (type(body).built_on && body.unit.amount > 0) restore_patch(body);
}

void World::restore_patch(const Body& platform) {
  add(rules->id(*type(platform).built_on), game::neutral_slot, platform.unit.tile).unit.amount =
      platform.unit.amount;
}

void World::count_food(const Body& body, int sign) {
  if (body.unit.owner == game::neutral_slot) return;
  owner(body).supply += sign * type(body).supply;
  owner(body).demand += sign * type(body).demand;
}

}  // namespace jalad::simulator
