#include "arena/match/seating.h"
#include "arena/measures/conformance.h"
#include "arena/teaching/places.h"
#include "cli/commands.h"
#include "game/access.h"
#include "game/geography.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {

using support::Json;
using support::name_of;

namespace {

/// Draws a terrain report's first way and its choke points into a picture, and gives its other
/// lines.
std::string draw_terrain(const Json& report, const game::Terrain& terrain,
                         std::vector<std::string>& picture) {
  const auto draw = [&](game::Tile tile, char mark) {
    if (walkable(terrain[tile]) && picture[tile.y][tile.x] == static_cast<char>(terrain[tile]))
      picture[tile.y][tile.x] = mark;
  };
  const auto& geography = terrain.geography();
  auto text =
      fmt::format("{}, {} and {}; | is a choke point, and * the first slot's way to the enemy\n",
                  support::counted(geography.islands, "island"),
                  support::counted(geography.regions.size(), "region"),
                  support::counted(geography.chokes.size(), "choke point"));
  for (const auto& choke : geography.chokes) {
    for (const auto tile : game::unbroken_line(choke.ends[0], choke.ends[1])) draw(tile, '|');
  }
  for (const auto& base : report["bases"].array()) {
    for (const auto& tile :
         &base == report["bases"].array().data() ? base["way"].array() : Json::Array())
      draw(support::from_json<game::Tile>(tile), '*');
    text += fmt::format("slot {}, {} steps from the enemy:\n", base["slot"].integer(),
                        base["way"].array().size() - 1);
    for (const auto& anchor : base["anchors"].array())
      text += fmt::format("  {:<14} {},{}\n", anchor["place"].string(), anchor["x"].integer(),
                          anchor["y"].integer());
  }
  return text;
}

}  // namespace

Outcome describe_map(const Options& options) {
  const auto rules = options.load_rules();
  const auto file = wargus_files::find_map(options.source, options.installation().data);
  const auto read = wargus_files::read_map(file, rules);
  const auto& map = read.start;
  auto picture = map.terrain->rows();
  auto text = fmt::format("{}, {} by {}\n", wargus_files::map_name(file), map.terrain->width(),
                          map.terrain->height());
  Json::Array players;
  for (const auto& [slot, race, stock, supply, demand, researched, forbidden] : map.players) {
    players.push_back(Json::object({{"slot", slot},
                                    {"race", name_of(race)},
                                    {"gold", stock.gold},
                                    {"wood", stock.wood},
                                    {"oil", stock.oil}}));
    text += fmt::format("slot {}: {}, with {} gold, {} wood and {} oil\n", slot, name_of(race),
                        stock.gold, stock.wood, stock.oil);
  }
  Json::Array units;
  for (const auto& unit : map.units) {
    const auto& type = rules[unit.type];
    units.push_back(Json::object({{"type", type.name},
                                  {"player", unit.owner},
                                  {"x", unit.tile.x},
                                  {"y", unit.tile.y},
                                  {"resources", unit.amount}}));
    if (unit.owner == game::neutral_slot && !type.is_mine()) continue;
    game::Box{unit.tile, type.size}.for_each([&](game::Tile tile) {
      picture.at(tile.y).at(tile.x) = type.is_mine() ? '$' : "0123456789ABCDE"[unit.owner];
    });
  }
  auto json = Json::object({{"width", map.terrain->width()},
                            {"height", map.terrain->height()},
                            {"rows", support::to_json(map.terrain->rows())},
                            {"players", std::move(players)},
                            {"units", std::move(units)}});
  const arena::Slots wanted{options.slots.at(0), options.slots.at(1)};
  arena::check_slots(wanted);
  const auto usual = arena::slots_on(map, rules, wanted);
  if (wanted != arena::Slots{0, 1}) arena::check_start(map, usual, wargus_files::map_name(file));
  const auto remarks = arena::remarks_on(read, rules);
  for (const auto& remark : remarks)
    warn(fmt::format("{}: {}", wargus_files::map_name(file), remark));
  json.set("warnings", support::to_json(remarks));
  json.set("slots", Json::Array{usual[0], usual[1]});
  if (std::ranges::count(map.players, usual[0], &game::PlayerState::slot) > 0) {
    const game::View view(map, rules, usual[0]);
    const auto opponents =
        game::only(view.enemies(), [&](const game::Unit& unit) { return unit.owner == usual[1]; });
    json.set("access", name_of(access_to(view, opponents, true)));
  }
  json.set("terrain", arena::terrain_report(map, rules));
  const auto legend = options.terrain ? draw_terrain(json["terrain"], *map.terrain, picture) : "";
  return {std::move(json), text + support::join(picture, "\n") + "\n" + legend};
}

Outcome conformance(const Options& options) {
  const auto rules = options.load_rules();
  const arena::Arena arena(rules, options.venue());
  std::string engine;
  const auto figures = arena::measure_conformance(
      [&](const game::Setup& setup) {
        auto made = arena.make_engine(setup);
        engine = made->name();
        return made;
      },
      rules);
  std::string text;
  for (const auto& figure : figures) text += fmt::format("{:>6}  {}\n", figure.value, figure.name);
  auto json = Json::object({{"engine", engine}, {"figures", support::to_json(figures)}});
  if (!options.out.empty()) support::write_file(options.out, json.pretty(2));
  return {std::move(json), text};
}

}  // namespace jalad::cli
