#include "simulator/world.h"

namespace jalad::simulator {

World::World(const game::Rules& given, const game::State& start, int seed)
    : rules(&given),
      terrain(start.terrain),
      wood_cut(terrain->width(), terrain->height()),
      on_land(terrain->width(), terrain->height()),
      in_air(on_land),
      bodies(1),
      wakes(1),
      passable(terrain->open()),
      players(start.players),
      random{static_cast<std::uint64_t>(seed)} {
  std::vector<Stats> base;
  for (const auto id : given.all()) {
    const auto weapon = given[id].weapon.value_or(game::Weapon());
    base.push_back({given[id].armor, weapon.basic_damage, weapon.piercing_damage, weapon.range});
    if (given[id].domain != game::Domain::sea || !given[id].made_with) continue;
    for (auto& player : players) player.forbidden.push_back(id);
  }
  stats.assign(game::neutral_slot + 1, base);
  for (auto& player : players) player.supply = player.demand = 0;

  for (const auto& unit : start.units) {
    const auto& kind = given[unit.type];
    if (kind.domain == game::Domain::sea && !kind.is_building()) continue;
    Body& body = add(unit.type, unit.owner, unit.tile);
    body.unit.amount = unit.amount;
    if (unit.hit_points > 0) body.unit.hit_points = unit.hit_points;
    count_food(body, 1);
    if (kind.is_building() || flies(body) ||
        (on_land[unit.tile] == nobody && walkable((*terrain)[unit.tile]))) {
      occupy(body, true);
    } else {
      come_out(body, {unit.tile}, unit.tile);
    }
  }
}

Body& World::add(game::TypeId type, int owner, Tile tile) {
  const auto id = static_cast<UnitId>(bodies.size());
  living.push_back(id);
  wakes.push_back(now);
  if ((*rules)[type].is_building()) buildings.push_back(id);
  widest = std::max(widest, (*rules)[type].size);
  return bodies.emplace_back(Body{{.id = id,
                                   .type = type,
                                   .owner = owner,
                                   .tile = tile,
                                   .hit_points = std::max(1, (*rules)[type].hit_points)}});
}

void World::occupy(const Body& body, bool present) {
  // What cannot be hurt, such as a circle of power, can be walked over.
  if (type(body).hit_points == 0) return;
  const Box area = type(body).is_building() ? box(body) : Box{body.unit.tile};
  (flies(body) ? in_air : on_land).fill(area, present ? body.unit.id : nobody);
  presence[2 * side(body) + (flies(body) ? 1 : 0)].set(body.unit.tile, present);
  if (!type(body).is_building()) return;
  area.for_each(
      [&](Tile tile) { passable.fill({tile}, present ? 0 : terrain->open().at(tile, 0)); });
}

void World::enter(Body& body, const Body& container) {
  occupy(body, false);
  body.container = container.unit.id;
  body.unit.tile = container.unit.tile;
}

void World::come_out(Body& body, Box from, std::optional<Tile> toward) {
  const auto& layer = flies(body) ? in_air : on_land;
  std::optional<std::pair<int, Tile>> best;
  // Ring after ring, against the clock from the top of the west side, which settles ties.
  for (int margin = 1; !best && margin < game::largest_map_side; ++margin) {
    const Box ring = from.grown(margin);
    Tile tile = ring.corner;
    for (const Tile step : {Tile{0, 1}, Tile{1, 0}, Tile{0, -1}, Tile{-1, 0}}) {
      for (int i = 1; i < ring.size; ++i) {
        tile = tile + step;
        if (!layer.contains(tile) || layer[tile] != nobody ||
            !(flies(body) || walkable((*terrain)[tile])))
          continue;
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
  if (!type(body).is_building()) return;
  for (const auto id : living) {
    Body& guest = (*this)[id];
    if (guest.container != body.unit.id || !guest.alive()) continue;
    come_out(guest, box(body));
    if (guest.task == Task::build) guest.task = Task::idle;
    sleep(guest, {});
  }
}

void World::count_food(const Body& body, int sign) {
  if (body.unit.owner == game::neutral_slot) return;
  owner(body).supply += sign * type(body).supply;
  owner(body).demand += sign * type(body).demand;
}

}  // namespace jalad::simulator
