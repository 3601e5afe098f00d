#include "game/crossing.h"

#include "game/legality.h"

namespace jalad::game {
namespace {

// What a pier costs, in steps: for each gun that covers it, each soldier that is near, and each
// tile that it has fewer than a full shore. Further piers pay for each step from the first.
constexpr int gun_steps = 40;
constexpr int soldier_steps = 8;
constexpr int soldier_distance = 8;
constexpr int narrow_steps = 4;
constexpr int full_shore = 4;
constexpr int scattering_steps = 3;

// What a shore site costs, in steps: for a sea that does not lead to the enemy, for one without
// oil, and for lying next to another building.
constexpr int landlocked_steps = 400;
constexpr int dry_steps = 200;
constexpr int crowding_steps = 12;
/// A site with fewer berths around it is soon blocked by its own ships.
constexpr int fewest_slipways = 2;
/// A site with fewer berths than this near it is in a narrow channel, and each one less costs a
/// step.
constexpr int open_water = 32;

void add_once(std::vector<int>& numbers, int number) {
  if (number != 0 && !contains(numbers, number)) numbers.push_back(number);
}

/// The seas that wash a region within so many steps of a tile.
std::vector<int> seas_near(const Terrain& terrain, int region, Tile place, int reach) {
  std::vector<int> seas;
  for (const auto& landing : terrain.waters().landings) {
    if (contains(seas, landing.sea) || steps(landing.berth, place) > reach) continue;
    for (const Tile tile : landing.shore) {
      if (region != 0 && terrain.region(tile) == region) add_once(seas, landing.sea);
    }
  }
  return seas;
}

int danger_at(Tile berth, const Units& armed, const View& view) {
  int cost = 0;
  for (const Unit* enemy : armed) {
    const auto& type = view.type(*enemy);
    const bool gun = type.is_building() || type.is_ship();
    if (in_reach({berth, ship_size}, view.box(*enemy),
                 gun ? type.weapon->range + ship_size + 1 : soldier_distance))
      cost += gun ? gun_steps : soldier_steps;
  }
  return cost;
}

/// The one sea in which all the berths around a site lie, and how many they are. The engine puts a
/// new ship on any of them, so the sea is 0 if they lie in several.
std::pair<int, int> slipways_of(Box site, const TileSet& free, const Seas& seas) {
  int sea = 0;
  int count = 0;
  bool split = false;
  free.for_each_in(berths_around(site), [&](Tile berth) {
    if (in_reach({berth, ship_size}, site, 0)) return;
    split = split || (count++ > 0 && seas.at(berth) != sea);
    sea = seas.at(berth);
  });
  return {split ? 0 : sea, count};
}

bool leaves_a_way_round(Box site, TileSet free) {
  constexpr int longest_way_round = 12;
  free.fill({site.corner - Tile{1, 1}, site.size + 1}, false);
  std::vector<Tile> around;
  free.for_each_in(berths_around(site), [&](Tile berth) { around.push_back(berth); });
  if (around.empty()) return true;
  Distances ways(std::move(free), {{around[0]}}, site.grown(longest_way_round));
  return std::ranges::all_of(
      around, [&](Tile berth) { return ways.nearest({berth}, longest_way_round) < unreachable; });
}

}  // namespace

TileSet navigable(const View& view, const Type& ship) {
  TileSet free = view.terrain().waters().of(ship).berths;
  for (const Unit* building : view.all_buildings()) {
    const auto& type = view.type(*building);
    if (type.shore || type.is_platform())
      free.fill({building->tile - Tile{1, 1}, type.size + 1}, false);
  }
  return free;
}

bool keeps_water_whole(Box site, const View& view) {
  return leaves_a_way_round(site, navigable(view, {.domain = Domain::sea})) &&
         leaves_a_way_round(site, navigable(view, {.domain = Domain::sea, .seats = 1}));
}

std::vector<int> seas_around(const Terrain& terrain, int region) {
  return seas_near(terrain, region, {}, unreachable);
}

std::vector<int> home_seas(const View& view) {
  const auto& shallow = view.terrain().waters().shallow;
  auto seas = seas_around(view.terrain(), view.terrain().region(view.home()));
  for (const Unit* building : view.buildings()) {
    if (!view.type(*building).shore) continue;
    view.box(*building).for_each([&](Tile tile) { add_once(seas, shallow.at(tile)); });
  }
  return seas;
}

std::vector<int> regions_by(const Terrain& terrain, const std::vector<int>& seas) {
  std::vector<int> regions;
  for (const auto& landing : terrain.waters().landings) {
    if (!contains(seas, landing.sea)) continue;
    for (const Tile tile : landing.shore) {
      const int region = terrain.region(tile);
      if (regions.empty() || regions.back() != region) add_once(regions, region);
    }
  }
  return regions;
}

bool sea_links(const Terrain& terrain, Tile from, Tile to) {
  const int reach = terrain.region(from) == terrain.region(to) ? steps(from, to) / 3 : unreachable;
  const auto there = seas_near(terrain, terrain.region(to), to, reach);
  return std::ranges::any_of(seas_near(terrain, terrain.region(from), from, reach),
                             [&](int sea) { return contains(there, sea); });
}

std::optional<Tile> footing(const View& view, const Unit& unit) {
  const auto& type = view.type(unit);
  if (type.domain != Domain::land) return std::nullopt;
  if (walkable(view.terrain()[unit.tile])) return unit.tile;
  std::optional<Tile> beside;
  if (!type.is_building()) return beside;
  view.box(unit).grown(1).for_each([&](Tile tile) {
    if (walkable(view.terrain()[tile])) beside = tile;
  });
  return beside;
}

int land_region(const View& view, const Unit& unit) {
  const auto tile = footing(view, unit);
  return tile ? view.terrain().region(*tile) : 0;
}

bool can_sail_to(const View& view, const Unit& ship, Box box) {
  const auto& seas = view.terrain().waters().of(view.type(ship));
  return seas.at(ship.tile) == 0 || seas.reaches(seas.at(ship.tile), box, 1);
}

bool can_get_at(const View& view, const Unit& unit, const Unit& target) {
  const auto& type = view.type(unit);
  if (!type.can_hit(view.type(target))) return false;
  if (type.domain == Domain::air) return true;
  const Box box = view.box(target);
  if (type.domain == Domain::sea) {
    const auto& seas = view.terrain().waters().of(type);
    return seas.reaches(seas.at(unit.tile), box, type.weapon->range);
  }
  const int region = view.terrain().region(unit.tile);
  if (region == 0 || view.terrain().region(target.tile) == region) return region != 0;
  bool found = false;
  view.terrain().open_tiles().for_each_in(box.grown(type.weapon->range), [&](Tile tile) {
    found = found ||
            (view.terrain().region(tile) == region && in_reach({tile}, box, type.weapon->range));
  });
  return found;
}

std::vector<Pier> find_piers(const View& view, const PierSearch& search) {
  const auto& terrain = view.terrain();
  const int region = terrain.region(search.inland);
  const int sea = terrain.waters().shallow.at(search.ship->tile);
  const auto free = navigable(view, view.type(*search.ship));
  const auto dry = passable_set(view);
  Distances by_sea(free, {{search.ship->tile}});
  Distances on_foot(terrain.open_tiles(), {{search.inland}});
  const auto armed = only(view.enemies(), [&](const Unit& enemy) {
    return view.type(enemy).weapon && !view.type(enemy).is_worker();
  });
  const auto moored = only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_ship() && view.type(unit).seats == 0 && unit.idle();
  });

  std::vector<std::pair<int, Pier>> options;
  for (const auto& landing : terrain.waters().landings) {
    if (landing.sea != sea || free.run(landing.berth, 1) == 0) continue;
    // The engine sets passengers down on any free tile, so all must be on the right shore.
    int room = 0;
    bool astray = false;
    Pier pier{landing.berth};
    for (const Tile tile : landing.shore) {
      if (dry.run(tile, 1) == 0) continue;
      astray = astray || terrain.region(tile) != region;
      if (room++ < full_shore / 2) pier.quay = tile;
    }
    const Box hull{pier.berth, ship_size};
    if (room == 0 || astray || by_sea.nearest({pier.berth}) == unreachable ||
        std::ranges::any_of(search.shunned,
                            [&](Tile bad) { return steps(bad, pier.berth) <= 1; }) ||
        any_of(moored, [&](const Unit& ship) { return in_reach(view.box(ship), hull, 0); }))
      continue;
    options.emplace_back(on_foot.nearest({pier.quay}) +
                             (by_sea.nearest({pier.berth}) + steps(pier.berth, search.beyond)) / 2 +
                             narrow_steps * std::max(0, full_shore - room) +
                             danger_at(pier.berth, armed, view),
                         pier);
  }
  std::vector<Pier> piers;
  while (!options.empty() && std::ssize(piers) < search.count) {
    const auto cost = [&](const std::pair<int, Pier>& option) {
      return option.first +
             (piers.empty() ? 0 : scattering_steps * steps(option.second.quay, piers[0].quay));
    };
    piers.push_back(std::ranges::min(options, {}, cost).second);
    std::erase_if(options, [&](const auto& option) {
      return steps(option.second.berth, piers.back().berth) <= ship_size;
    });
  }
  return piers;
}

std::optional<Tile> shore_site(const View& view, TypeId building, const std::vector<Box>& taken) {
  const auto& terrain = view.terrain();
  const auto& waters = terrain.waters();
  const auto& type = view.rules()[building];
  const auto free = navigable(view, {.domain = Domain::sea});
  const auto dry = passable_set(view);
  const int home = terrain.region(view.home());
  Distances on_foot(dry, {Box{view.home()}.grown(2)});
  std::vector<int> hostile;
  for (const Unit* enemy : view.enemies()) add_once(hostile, land_region(view, *enemy));
  std::vector<int> onward;
  for (const int region : hostile) {
    for (const int sea : seas_around(terrain, region)) add_once(onward, sea);
  }
  const auto wells = only(view.all_buildings(),
                          [&](const Unit& unit) { return view.type(unit).gives == Resource::oil; });
  const auto ships = only(view.own(), [&](const Unit& unit) { return view.type(unit).is_ship(); });
  const auto armed = only(view.enemies(), [&](const Unit& enemy) {
    return view.type(enemy).weapon && !view.type(enemy).is_worker();
  });
  // Of a building that makes no ship and takes no oil, only the ground matters.
  const bool harbor = !type.stores.empty();

  TileSet corners(terrain.width(), terrain.height());
  for (const auto& landing : waters.landings) {
    if (std::ranges::any_of(landing.shore, [&](Tile tile) { return terrain.region(tile) == home; }))
      corners.fill({landing.berth - Tile{1, 1}, type.size - 1}, true);
  }
  std::vector<std::pair<int, Tile>> sites;
  corners.for_each_in(corners.whole(), [&](Tile corner) {
    const Box site{corner, type.size};
    if (!can_place(view, building, corner) ||
        std::ranges::any_of(taken, [&](Box box) { return in_reach(box, site, 0); }) ||
        any_of(ships, [&](const Unit& ship) { return in_reach(view.box(ship), site, 0); }))
      return;
    int cost = unreachable;
    dry.for_each_in(site.grown(1),
                    [&](Tile tile) { cost = std::min(cost, on_foot.nearest({tile})); });
    const auto [sea, slipways] = slipways_of(site, free, waters.deep);
    if (cost == unreachable || (harbor && (sea == 0 || slipways < fewest_slipways))) return;
    cost += danger_at(corner, armed, view) +
            crowding_steps * count_if(view.buildings(), [&](const Unit& other) {
              return view.type(other).shore && in_reach(view.box(other), site, ship_size);
            });
    cost += std::max(0, open_water - waters.deep.room_around(site)) / (harbor ? 1 : 2);
    if (harbor) {
      int to_oil = 2 * dry_steps;
      for (const Unit* well : wells) {
        if (waters.deep.at(well->tile) == sea) to_oil = std::min(to_oil, steps(well->tile, corner));
      }
      cost += to_oil / 2 + (contains(onward, waters.shallow.at(corner)) ? 0 : landlocked_steps);
    }
    sites.emplace_back(cost, corner);
  });
  std::ranges::sort(sites);
  for (const auto& [cost, corner] : sites) {
    if (keeps_water_whole({corner, type.size}, view)) return corner;
  }
  return std::nullopt;
}

}  // namespace jalad::game
