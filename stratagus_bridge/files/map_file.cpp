#include "stratagus_bridge/files/map_file.h"

#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_log.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/sandbox.h"

namespace jalad::wargus_files {
namespace {

using support::from_json;
using support::InputError;
using support::Json;
using support::name_of;

/// Of a tile of forest.
constexpr int wood_in_a_tree = 100;

Json run_map(const support::Path& presentation) {
  const auto setup = setup_file(presentation);
  try {
    return support::run_sandboxed(
        support::bundled("stratagus_bridge/files/map.lua"), {}, [&](const std::string& name) {
          return support::read_text(name == "setup" ? setup : presentation);
        });
  } catch (const InputError& error) {
    // Lua's message begins with the name that the script asked for.
    std::string message = error.what();
    const auto name = message.substr(0, message.find(':'));
    if (name == "setup" || name == "presentation") {
      message.replace(0, name.size(), name == "setup" ? setup : presentation);
    } else {
      message = presentation.string() + ": " + message;
    }
    if (message.find(" global '") != std::string::npos) {
      message +=
          "\nThis is a map for a special mode, with scripts of its own. Choose a skirmish map, or "
          "try --engine stratagus.";
    }
    throw InputError("{}", message);
  }
}

game::State to_state(const Json& map, const game::Rules& rules) {
  game::State state{.terrain =
                        game::Terrain::from_rows(from_json<std::vector<std::string>>(map["rows"]))};
  for (const auto& entry : map["players"].array()) {
    game::PlayerState player{from_json<int>(entry["slot"]), from_json<game::Race>(entry["race"]),
                             from_json<game::Resources>(entry["stock"])};
    for (const auto& name : entry["forbidden"].array()) {
      if (const auto type = rules.find(name.string())) player.forbidden.push_back(*type);
    }
    state.players.push_back(std::move(player));
  }
  for (const auto& entry : map["units"].array()) {
    game::Unit unit{.id = static_cast<game::UnitId>(state.units.size() + 1),
                    .type = rules.id(entry["type"].string()),
                    .owner = from_json<int>(entry["player"]),
                    .tile = {from_json<int>(entry["x"]), from_json<int>(entry["y"])}};
    const auto& given = rules[unit.type];
    if (given.kind == game::Kind::upgrade ||
        !state.terrain->ground().contains(unit.tile + game::Tile{given.size - 1, given.size - 1})) {
      throw InputError("{} cannot stand at {},{}", given.name, unit.tile.x, unit.tile.y);
    }
    // Wargus turns a player's units into those of the player's race.
    if (unit.owner != game::neutral_slot)
      unit.type = rules.require(given.name, state.player(unit.owner).race);
    unit.hit_points = rules[unit.type].hit_points;
    if (const auto* amount = entry.find("resources")) unit.amount = from_json<int>(*amount);
    state.units.push_back(unit);
    // What can be walked over, such as a circle of power, cannot be built on.
    if (!given.is_building() || given.hit_points > 0) continue;
    game::Box{unit.tile, given.size}.for_each([&](game::Tile tile) {
      if ((*state.terrain)[tile] == game::Ground::land)
        state.terrain = state.terrain->with({{tile, game::Ground::rough}});
    });
  }
  std::erase_if(state.players, [&](const game::PlayerState& player) {
    return std::none_of(state.units.begin(), state.units.end(),
                        [&](const game::Unit& unit) { return unit.owner == player.slot; });
  });
  return state;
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
  const auto map = run_map(presentation);
  try {
    return {to_state(map, rules), map["triggers"].boolean()};
  } catch (const InputError& error) {
    throw InputError("{}: {}", presentation.string(), error.what());
  }
}

MapFile MapCache::read(const support::Path& presentation, const game::Rules& rules) {
  constexpr std::size_t most_maps = 64;
  auto texts =
      support::read_text(presentation) + '\0' + support::read_text(setup_file(presentation));
  std::unique_lock lock(mutex_);
  if (const auto found = known_.find(texts); found != known_.end()) return found->second;
  lock.unlock();
  auto map = read_map(presentation, rules);
  lock.lock();
  if (known_.size() >= most_maps) known_.clear();
  return known_.emplace(std::move(texts), std::move(map)).first->second;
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
                         ground[tile] == game::Ground::forest ? wood_in_a_tree : 0);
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
