#include "traces/lines.h"

namespace jalad::traces {
namespace {

using game::Rules;
using game::State;
using game::Unit;
using support::from_json;
using support::InputError;
using support::to_json;

struct PlayerRecord {
  int slot = 0;
  game::Race race = game::Race::human;
  game::Resources stock;
  int supply = 0;
  int demand = 0;
  std::vector<std::string> researched;
  std::vector<std::string> forbidden;
  std::vector<int> allies;
  std::vector<int> at_peace;

  void fields(auto&& visit) {
    visit("slot", slot);
    visit("race", race);
    visit("stock", stock);
    visit("supply", supply);
    visit("demand", demand);
    visit("researched", researched);
    visit("forbidden", forbidden);
    visit("allies", allies);
    visit("at_peace", at_peace);
  }
};

Json player_json(const game::PlayerState& player, const Rules& rules) {
  PlayerRecord record{player.slot, player.race, player.stock, player.supply, player.demand};
  for (const auto type : player.researched) record.researched.push_back(rules[type].name);
  for (const auto type : player.forbidden) record.forbidden.push_back(rules[type].name);
  record.allies = player.allies;
  record.at_peace = player.at_peace;
  return to_json(record);
}

game::PlayerState read_player(const Json& json, const Rules& rules) {
  const auto record = from_json<PlayerRecord>(json);
  game::PlayerState player{record.slot, record.race, record.stock, record.supply, record.demand};
  for (const auto& name : record.researched) player.researched.push_back(rules.id(name));
  for (const auto& name : record.forbidden) player.forbidden.push_back(rules.id(name));
  player.allies = record.allies;
  player.at_peace = record.at_peace;
  return player;
}

/// Visits each field of two units side by side, except the id and type.
void unit_fields(auto& unit, const Unit& other, auto&& visit) {
  visit("owner", unit.owner, other.owner);
  visit("x", unit.tile.x, other.tile.x);
  visit("y", unit.tile.y, other.tile.y);
  visit("hp", unit.hit_points, other.hit_points);
  visit("activity", unit.activity, other.activity);
  visit("progress", unit.progress, other.progress);
  visit("target", unit.target, other.target);
  visit("cargo", unit.cargo, other.cargo);
  visit("amount", unit.amount, other.amount);
  visit("mana", unit.mana, other.mana);
  visit("charms", unit.charms, other.charms);
}

Json unit_json(const Unit& unit, const Unit* before, const Rules& rules) {
  Json::Object json{{"id", to_json(unit.id)}};
  if (before == nullptr || before->type != unit.type)
    json.emplace_back("type", rules[unit.type].name);
  unit_fields(unit, before != nullptr ? *before : Unit(),
              [&](const char* key, const auto& now, const auto& then) {
                if (now != then) json.emplace_back(key, to_json(now));
              });
  return json;
}

void read_unit(const Json& json, State& state, const Rules& rules) {
  const auto id = from_json<game::UnitId>(json["id"]);
  auto place = std::lower_bound(state.units.begin(), state.units.end(), id,
                                [](const Unit& unit, game::UnitId key) { return unit.id < key; });
  const bool added = place == state.units.end() || place->id != id;
  if (added) place = state.units.insert(place, {.id = id});
  if (added || json.find("type") != nullptr) place->type = rules.id(json["type"].string());
  unit_fields(*place, *place, [&](const char* key, auto& field, const auto& /*same*/) {
    if (const auto* value = json.find(key)) support::read_into(*value, field);
  });
  const auto& ground = state.terrain->ground();
  const int last = rules[place->type].is_building() ? rules[place->type].size - 1 : 0;
  if (!ground.contains(place->tile) || !ground.contains(place->tile + game::Tile{last, last}))
    throw InputError("unit {} is off the map", static_cast<int>(id));
}

const Json::Array& list(const Json& line, std::string_view key) {
  static const Json::Array none;
  const auto* found = line.find(key);
  return found != nullptr ? found->array() : none;
}

}  // namespace

Json frame_line(const State& state, const State* previous, const Rules& rules) {
  Json::Array ground;
  Json::Array players;
  Json::Array units;
  Json::Array gone;
  for (std::size_t i = 0; i < state.players.size(); ++i) {
    if (previous == nullptr || previous->players.at(i) != state.players[i])
      players.push_back(player_json(state.players[i], rules));
  }
  for (const auto& unit : state.units) {
    const Unit* before = previous != nullptr ? previous->find(unit.id) : nullptr;
    if (before == nullptr || *before != unit) units.push_back(unit_json(unit, before, rules));
  }
  auto line = Json::object({{"t", frame_tag}, {"cycle", state.cycle.count()}});
  if (previous == nullptr) {
    line.set("rows", to_json(state.terrain->rows()));
  } else {
    for (const auto& unit : previous->units) {
      if (state.find(unit.id) == nullptr) gone.push_back(to_json(unit.id));
    }
    if (previous->terrain != state.terrain) {
      state.terrain->ground().for_each([&](game::Tile tile) {
        const auto now = (*state.terrain)[tile];
        if (now != (*previous->terrain)[tile])
          ground.emplace_back(Json::Array{tile.x, tile.y, std::string(1, static_cast<char>(now))});
      });
    }
  }
  for (const auto& [key, items] :
       {std::pair{"ground", &ground}, {"players", &players}, {"units", &units}, {"gone", &gone}}) {
    if (!items->empty()) line.set(key, std::move(*items));
  }
  return line;
}

State read_frame(const Json& line, const State* previous, const Rules& rules) {
  State state;
  if (previous == nullptr || line.find("rows") != nullptr) {
    state.terrain = game::Terrain::from_rows(from_json<std::vector<std::string>>(line["rows"]));
    if (previous != nullptr && previous->terrain->ground() == state.terrain->ground())
      state.terrain = previous->terrain;
  } else {
    state = *previous;
  }
  state.cycle = from_json<game::Cycle>(line["cycle"]);
  if (previous != nullptr && state.cycle <= previous->cycle) throw InputError("cycles must rise");

  std::vector<game::GroundChange> changes;
  for (const auto& change : list(line, "ground")) {
    const auto& parts = change.array();
    if (parts.size() != 3) throw InputError("a change of ground must be [x, y, letter]");
    changes.push_back({{from_json<int>(parts[0]), from_json<int>(parts[1])},
                       (*game::Terrain::from_rows({parts[2].string()}))[{0, 0}]});
  }
  if (!changes.empty()) state.terrain = state.terrain->with(changes);

  for (const auto& json : list(line, "players")) {
    auto player = read_player(json, rules);
    const auto old = std::find_if(state.players.begin(), state.players.end(),
                                  [&](const auto& one) { return one.slot == player.slot; });
    (old != state.players.end() ? *old : state.players.emplace_back()) = std::move(player);
  }
  if (previous != nullptr && state.players.size() != previous->players.size())
    throw InputError("the players must stay the same");
  for (const auto& id : list(line, "gone")) {
    std::erase_if(state.units, [gone = from_json<game::UnitId>(id)](const Unit& unit) {
      return unit.id == gone;
    });
  }
  for (const auto& json : list(line, "units")) read_unit(json, state, rules);
  return state;
}

}  // namespace jalad::traces
