#include "stratagus_bridge/files/map_file.h"

#include "game/view.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/map_script.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/files/unit_placement.h"
#include "support/fields.h"

namespace jalad::wargus_files {
namespace {

using support::from_json;
using support::InputError;
using support::Json;
using support::name_of;

/// Of a tile of forest.
constexpr int wall_hit_points = 40;
constexpr int wood_in_a_tree = 100;

/// Human and orc types that Wargus turns into each other, although no role pairs them.
constexpr std::array<std::array<std::string_view, 2>, 4> unpaired_counterparts{
    {{"unit-attack-peasant", "unit-skeleton"},
     {"unit-ballista-super", "unit-catapult-super"},
     {"unit-human-cannon-tower-super", "unit-orc-cannon-tower-super"},
     {"unit-human-guard-tower-super", "unit-orc-guard-tower-super"}}};

game::PlayerState player_of(const Json& entry, const game::Rules& rules) {
  game::PlayerState player{from_json<int>(entry["slot"]), from_json<game::Race>(entry["race"]),
                           from_json<game::Resources>(entry["stock"])};
  for (const auto& name : entry["forbidden"].array()) {
    if (const auto type = rules.find(name.string())) player.forbidden.push_back(*type);
  }
  for (const auto& name : entry["granted"].array()) {
    const auto type = rules.find(name.string());
    if (type && rules[*type].kind == game::Kind::upgrade) player.researched.push_back(*type);
  }
  std::sort(player.researched.begin(), player.researched.end());
  return player;
}

/// Wargus turns a player's units into those of the player's race, and a granted upgrade can turn
/// them into others again.
game::TypeId type_of(const Json& entry, const game::State& state, const game::Rules& rules) {
  auto type = rules.id(entry["type"].string());
  if (rules[type].kind == game::Kind::upgrade) throw InputError("{} is no unit", rules[type].name);
  const auto* race = entry.find("race");
  if (race == nullptr || rules[type].wall) return type;
  const bool human = from_json<game::Race>(*race) == game::Race::human;
  type = rules.require(rules[type].name, human ? game::Race::human : game::Race::orc);
  for (const auto& pair : unpaired_counterparts) {
    if (game::contains(pair, rules[type].name))
      type = rules.find(pair[human ? 0 : 1]).value_or(type);
  }
  for (const auto upgrade : state.player(from_json<int>(entry["player"])).researched) {
    for (const auto& effect : rules[upgrade].effects) {
      if (effect.converts_to && game::contains(effect.applies_to, rules[type].name))
        type = rules.id(*effect.converts_to);
    }
  }
  return type;
}

/// Without `slots`, all are open.
game::State to_state(const Json& map, const game::Rules& rules, const std::vector<int>& slots) {
  const auto ground = game::Terrain::from_rows(from_json<std::vector<std::string>>(map["rows"]));
  game::State state;
  for (const auto& entry : map["players"].array()) state.players.push_back(player_of(entry, rules));
  UnitPlacement placement(*ground);
  std::vector<game::GroundChange> changes;
  int made = 0;
  for (const auto& entry : map["units"].array()) {
    game::Unit unit{.id = static_cast<game::UnitId>(++made),
                    .owner = from_json<int>(entry["player"])};
    if (!slots.empty() && unit.owner != game::neutral_slot && !game::contains(slots, unit.owner))
      continue;
    unit.type = type_of(entry, state, rules);
    const auto& type = rules[unit.type];
    unit.tile = placement.place(type, {from_json<int>(entry["x"]), from_json<int>(entry["y"])});
    unit.hit_points = type.hit_points;
    if (const auto* health = entry.find("hit_points"))
      unit.hit_points = std::min(type.hit_points, std::max(1, from_json<int>(*health)));
    if (const auto* amount = entry.find("resources")) unit.amount = from_json<int>(*amount);
    state.units.push_back(unit);
    // What can be walked over, such as a circle of power, cannot be built on.
    if (!type.is_building() || type.hit_points > 0) continue;
    game::Box{unit.tile, type.size}.for_each([&](game::Tile tile) {
      if ((*ground)[tile] == game::Ground::land) changes.push_back({tile, game::Ground::rough});
    });
  }
  state.terrain = changes.empty() ? ground : ground->with(changes);
  std::erase_if(state.players, [&](const game::PlayerState& player) {
    return std::none_of(state.units.begin(), state.units.end(),
                        [&](const game::Unit& unit) { return unit.owner == player.slot; });
  });
  return state;
}

/// A map names each slot's start place. Where it has not, or the place makes no sense, the slot's
/// first hall or worker stands for it.
std::vector<game::Tile> starts_of(const Json& map, const game::State& state,
                                  const game::Rules& rules) {
  constexpr int farthest = 16;
  std::vector<game::Tile> starts;
  for (const auto& entry : map["players"].array()) {
    const int slot = from_json<int>(entry["slot"]);
    if (std::ranges::count(state.players, slot, &game::PlayerState::slot) == 0) continue;
    const game::Tile home = game::View(state, rules, slot).home();
    const auto* named = entry.find("start");
    const auto tile = named != nullptr ? from_json<game::Tile>(*named) : home;
    const bool sensible = steps(tile, home) <= farthest &&
                          state.terrain->region(tile) == state.terrain->region(home) &&
                          state.terrain->ground().contains(tile);
    starts.push_back(sensible ? tile : home);
  }
  std::ranges::sort(starts);
  return starts;
}

MapFile read_slots(const support::Path& presentation, const Json& map, const game::Rules& rules,
                   const std::vector<int>& slots) {
  try {
    MapFile file{to_state(map, rules, slots), map["triggers"].boolean(),
                 from_json<std::vector<std::string>>(map["left_out"]),
                 map["changes_rules"].boolean(),
                 from_json<std::vector<std::string>>(map["unconverted"])};
    file.starts = starts_of(map, file.start, rules);
    return file;
  } catch (const InputError& error) {
    throw InputError("{}: {}", presentation.string(), error.what());
  }
}

int tile_number(game::Ground ground) {
  switch (ground) {
    case game::Ground::land: return 0x50;
    case game::Ground::rough: return 0x30;
    case game::Ground::forest: return 0x70;
    case game::Ground::wall: return 0x90;
    case game::Ground::water: return 0x10;
    case game::Ground::coast: return 0x290;
    default: return 0x80;
  }
}

}  // namespace

MapFile read_map(const support::Path& presentation, const game::Rules& rules) {
  return read_slots(presentation, MapScript(presentation).description(), rules, {});
}

MapFile MapCache::read(const support::Path& presentation, const game::Rules& rules) {
  return read(presentation, rules, {});
}

MapFile MapCache::read(const support::Path& presentation, const game::Rules& rules,
                       const std::vector<int>& slots) {
  constexpr std::size_t most_maps = 64;
  const auto hash = map_hash(presentation);
  const auto key = hash + support::to_json(slots).dump();
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  auto description = hash == last_hash_ ? last_description_ : Json();
  lock.unlock();
  if (description.is_null()) description = MapScript(presentation).description();
  auto map = read_slots(presentation, description, rules, slots);
  lock.lock();
  last_hash_ = hash;
  last_description_ = std::move(description);
  if (known_.size() >= most_maps) known_.clear();
  return known_.emplace(key, std::move(map)).first->second;
}

std::optional<MapFile> MapCache::read_if_possible(const support::Path& presentation,
                                                  const game::Rules& rules) {
  try {
    return read(presentation, rules);
  } catch (const support::LimitError&) {
    throw;
  } catch (const support::OutputError&) {
    throw;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void write_map(const support::Path& presentation, const game::State& state,
               const game::Rules& rules) {
  std::string setup;
  std::vector<std::string> types;
  for (const auto& player : state.players) {
    types.resize(std::max<std::size_t>(types.size(), player.slot + 1), "\"nobody\"");
    types[player.slot] = "\"person\"";
    setup += fmt::format(
        "SetPlayerData({0}, \"RaceName\", \"{1}\")\nSetAiType({0}, \"wc2-land-attack\")\n",
        player.slot, name_of(player.race));
    for (const auto resource : game::all_resources) {
      setup += fmt::format("SetPlayerData({}, \"Resources\", \"{}\", {})\n", player.slot,
                           name_of(resource), player.stock[resource]);
    }
  }
  setup += "LoadTileModels(\"scripts/tilesets/summer.lua\")\n";
  const auto& ground = state.terrain->ground();
  ground.for_each([&](game::Tile tile) {
    setup += fmt::format("SetTile({}, {}, {}, {})\n", tile_number(ground[tile]), tile.x, tile.y,
                         ground[tile] == game::Ground::forest ? wood_in_a_tree
                         : ground[tile] == game::Ground::wall ? wall_hit_points
                                                              : 0);
  });
  for (const auto& unit : state.units) {
    const auto made =
        fmt::format("CreateUnit({}, {}, {{{}, {}}})", lua_string(rules[unit.type].name), unit.owner,
                    unit.tile.x, unit.tile.y);
    setup += rules[unit.type].gives ? fmt::format("SetResourcesHeld({}, {})\n", made, unit.amount)
                                    : made + "\n";
  }
  support::write_file(support::Path(presentation).replace_extension(".sms"), setup);
  support::write_file(presentation,
                      fmt::format("DefinePlayerTypes({})\nPresentMap({}, {}, {}, {}, 1)\n",
                                  support::join(types, ", "), lua_string(map_name(presentation)),
                                  state.players.size(), ground.width(), ground.height()));
}

}  // namespace jalad::wargus_files
