#include "arena/reports/win_rates.h"

#include "arena/experiments/statistics.h"
#include "support/fields.h"

namespace jalad::reports {
namespace {

using support::Json;

/// Adds the `win_rate` to what has `wins` and `games`.
Json rated(Json tally) {
  const auto rate = arena::win_rate(static_cast<int>(tally["wins"].integer()),
                                    static_cast<int>(tally["games"].integer()));
  return tally.set("win_rate", support::to_json(rate));
}

Json tally_of(const Json::Array& games) {
  const auto having = [&](const char* result) {
    return std::ranges::count_if(games, [&](const Json& game) { return game["result"] == result; });
  };
  return rated(Json::object({{"games", games.size()},
                             {"wins", having("win")},
                             {"losses", having("loss")},
                             {"draws", having("draw")},
                             {"errors", having("error")}}));
}

std::map<std::string, Json::Array> grouped(const Json::Array& games, const char* key) {
  std::map<std::string, Json::Array> groups;
  for (const auto& game : games) groups[game[key].string()].push_back(game);
  return groups;
}

}  // namespace

Json win_rates_of(const StoredRun& run) {
  auto json = Json(run.about).set("played", run.games.size());
  const auto* league = run.about.find("league");
  if (league == nullptr) return json.set("configurations", run.configurations);
  Json::Array rates;
  for (const auto& player : (*league)["players"].array())
    rates.push_back(rated(player).set("player", player["name"]));
  for (const auto& pair : (*league)["pairs"].array()) rates.push_back(rated(pair));
  std::erase_if(rates, [](const Json& rate) { return rate["games"] == 0; });
  return json.set("rates", std::move(rates));
}

Json win_rates_of(const Json::Array& games) {
  Json::Array players;
  for (const auto& [player, own] : grouped(games, "player")) {
    Json::Array pairings;
    for (const auto& [map, there] : grouped(own, "map")) {
      for (const auto& [opponent, met] : grouped(there, "opponent"))
        pairings.push_back(tally_of(met).set("map", map).set("opponent", opponent));
    }
    players.push_back(tally_of(own).set("name", player).set("pairings", std::move(pairings)));
  }
  std::vector<std::string> engines;
  for (const auto& entry : grouped(games, "engine")) engines.push_back(entry.first);
  return Json::object({{"kind", "traces"},
                       {"engine", support::join(engines, " and ")},
                       {"played", games.size()},
                       {"configurations", std::move(players)}});
}

}  // namespace jalad::reports
