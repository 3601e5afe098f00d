#include "game/sight.h"

#include <algorithm>
#include <cmath>

#include "game/view.h"

namespace jalad::game {
namespace {

bool looks_for(const PlayerState& player, int owner, Eyes eyes) {
  return owner == player.slot || (eyes == Eyes::team && contains(player.allies, owner));
}

/// By type, with what the player has researched.
std::vector<int> ranges_of(const PlayerState& player, const Rules& rules) {
  std::vector<int> ranges;
  ranges.reserve(rules.all().size());
  for (const auto id : rules.all()) ranges.push_back(rules[id].sight);
  for (const auto upgrade : player.researched) {
    for (const auto& effect : rules[upgrade].effects) {
      const auto change = std::ranges::find(effect.changes, "SightRange", &Amount::name);
      if (change == effect.changes.end()) continue;
      for (const auto& name : effect.applies_to) {
        if (const auto id = rules.find(name))
          ranges[static_cast<std::size_t>(*id)] += change->amount;
      }
    }
  }
  return ranges;
}

void add_circle(TileSet& tiles, Box box, int range) {
  range = std::clamp(range, 0, largest_map_side);
  for (int y = -range; y < box.size + range; ++y) {
    const int dy = std::max({0, -y, y - box.size + 1});
    const auto dx = static_cast<int>(std::sqrt((range + 1) * (range + 1) - dy * dy - 1));
    tiles.add_row(box.corner.y + y, box.corner.x - dx, box.corner.x + box.size - 1 + dx);
  }
}

/// Whether a unit is in a mine, a building or a ship, anybody's.
bool indoors(const View& view, const Unit& unit) {
  return view.aboard(unit) != nullptr ||
         (!view.type(unit).harvests.empty() &&
          any_of(view.all_buildings(), [&](const Unit& building) {
            return building.hit_points > 0 && view.box(building).contains(unit.tile);
          }));
}

bool detected(const View& view, const Unit& unit, Eyes eyes) {
  return std::ranges::any_of(view.units(), [&](const Unit& one) {
    return view.rules().has(one.type, Trait::detector) && looks_for(view.me(), one.owner, eyes) &&
           one.complete() && in_reach(view.box(one), view.box(unit), view.type(one).sight);
  });
}

bool shows(const View& view, const Unit& unit, const TileSet& tiles, Eyes eyes) {
  return tiles.has_some_of(view.box(unit)) && !unit.charms[Charm::invisible] &&
         !indoors(view, unit) &&
         (!view.rules().has(unit.type, Trait::cloaked) || detected(view, unit, eyes));
}

bool strikes_the_team(const View& view, const Unit& unit) {
  const auto& weapon = view.type(unit).weapon;
  const auto is_victim = [&](const Unit& own) {
    return view.box(own).contains(*unit.target) &&
           in_reach(view.box(unit), view.box(own), weapon->range + 1) && !indoors(view, own);
  };
  return weapon && unit.target &&
         (any_of(view.own(), is_victim) || any_of(view.allies(), is_victim));
}

Unit as_shown(const View& view, Unit unit) {
  const auto& type = view.type(unit);
  if (!strikes_the_team(view, unit)) unit.target.reset();
  if (unit.activity == Activity::training || unit.activity == Activity::researching)
    unit.activity = Activity::idle;
  if (unit.complete()) unit.progress = {};
  if (!type.gives && unit.amount == 0) unit.cargo.reset();
  unit.mana = 0;
  return unit;
}

TileSet tiles_seen(const View& view, Eyes eyes) {
  const auto& terrain = view.terrain();
  if (eyes == Eyes::all) return TileSet::all(terrain.width(), terrain.height());
  TileSet tiles(terrain.width(), terrain.height());
  for (const auto& player : view.players()) {
    if (!looks_for(view.me(), player.slot, eyes)) continue;
    const auto ranges = ranges_of(player, view.rules());
    for (const auto& unit : view.units()) {
      if (unit.owner != player.slot || indoors(view, unit)) continue;
      add_circle(tiles, view.box(unit),
                 unit.complete() ? ranges[static_cast<std::size_t>(unit.type)] : 0);
    }
  }
  return tiles;
}

}  // namespace

TileSet tiles_in_sight(const State& state, const Rules& rules, int slot, Eyes eyes) {
  return tiles_seen({state, rules, slot}, eyes);
}

Sight observe(const State& state, const Rules& rules, int slot, Eyes eyes) {
  const View view(state, rules, slot);
  Sight sight{tiles_seen(view, eyes)};
  sight.units.reserve(state.units.size());
  for (const auto& unit : state.units) {
    if (unit.owner == slot) {
      sight.units.push_back(unit);
    } else if (contains(view.me().allies, unit.owner) || shows(view, unit, sight.tiles, eyes)) {
      sight.units.push_back(as_shown(view, unit));
    }
  }
  return sight;
}

std::vector<UnitId> sighted(const State& state, const Rules& rules, int slot, Eyes eyes) {
  const View view(state, rules, slot);
  const auto tiles = tiles_seen(view, eyes);
  std::vector<UnitId> seen;
  for (const auto& unit : state.units) {
    if (!looks_for(view.me(), unit.owner, Eyes::team) && shows(view, unit, tiles, eyes))
      seen.push_back(unit.id);
  }
  return seen;
}

}  // namespace jalad::game
