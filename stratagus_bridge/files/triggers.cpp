#include "stratagus_bridge/files/triggers.h"

#include "support/fields.h"

namespace jalad::wargus_files {
namespace {

using support::Json;

/// As map_triggers.lua reads it.
Json state_for_triggers(const game::State& state, const game::Rules& rules) {
  Json::Array players;
  for (const auto& player : state.players) {
    players.push_back(Json::object({{"slot", player.slot},
                                    {"race", support::name_of(player.race)},
                                    {"stock", support::to_json(player.stock)},
                                    {"supply", player.supply},
                                    {"demand", player.demand}}));
  }
  Json::Array units;
  for (const auto& unit : state.units) {
    const auto& type = rules[unit.type];
    units.push_back(Json::object({{"type", type.name},
                                  {"player", unit.owner},
                                  {"x", unit.tile.x},
                                  {"y", unit.tile.y},
                                  {"size", type.size},
                                  {"building", type.is_building()},
                                  {"complete", unit.complete()}}));
  }
  return Json::object({{"players", std::move(players)}, {"units", std::move(units)}});
}

}  // namespace

Triggers::Outcome Triggers::run(const game::State& state) {
  if (stopped_) return {};
  try {
    return support::from_json<Outcome>(script_.run_triggers(
        slot_, state.cycle.count(), [&] { return state_for_triggers(state, rules_); }));
  } catch (const support::InputError& error) {
    stopped_ = true;
    return {.left_out = {fmt::format("the triggers, since {}", error.what())}};
  }
}

}  // namespace jalad::wargus_files
