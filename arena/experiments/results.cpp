#include "arena/experiments/results.h"

#include "arena/experiments/statistics.h"
#include "support/csv.h"
#include "support/fields.h"

namespace jalad::arena {
namespace {

using support::Json;

struct Tally {
  Json about = Json::object();  ///< What the games have in common.
  int games = 0;
  std::map<std::string, int> results{{"win", 0}, {"loss", 0}, {"draw", 0}, {"error", 0}};

  void add(const Row& row) {
    ++games;
    ++results[row.result()];
  }

  [[nodiscard]] Json json() const {
    return Json(about)
        .set("games", games)
        .set("wins", results.at("win"))
        .set("losses", results.at("loss"))
        .set("draws", results.at("draw"))
        .set("errors", results.at("error"))
        .set("win_rate", support::to_json(win_rate(results.at("win"), games)));
  }

  [[nodiscard]] std::string line(const std::string& label) const {
    const auto rate = win_rate(results.at("win"), games);
    return fmt::format("{:>5} {:>6} {:>5} {:>6} {:>4.0f}% {:>4.0f} to {:>3.0f}%  {}\n",
                       results.at("win"), results.at("loss"), results.at("draw"),
                       results.at("error"), 100 * rate.value, 100 * rate.low, 100 * rate.high,
                       label);
  }
};

/// The tallies of one configuration.
struct Standing {
  Tally total;
  /// By kind of grouping, and then by label.
  std::map<std::string, std::map<std::string, Tally>> groups;

  void add(const Fixture& fixture, const Row& row) {
    const auto count = [&](const char* kind, const std::string& label, Json about) {
      groups[kind].try_emplace(label, Tally{std::move(about)}).first->second.add(row);
    };
    const auto opponent = fixture.lineup().enemies();
    total.add(row);
    count("pairings", fixture.map + " against " + opponent,
          Json::object({{"map", fixture.map}, {"opponent", opponent}}));
    count("maps", "on " + fixture.map, Json::object({{"map", fixture.map}}));
    count("opponents", "against " + opponent, Json::object({{"opponent", opponent}}));
  }

  [[nodiscard]] Json json() const {
    auto all = total.json();
    for (const auto& [kind, tallies] : groups) {
      Json::Array list;
      for (const auto& entry : tallies) list.push_back(entry.second.json());
      all.set(kind, std::move(list));
    }
    return all;
  }

  /// A grouping that would only repeat the pairings or the total is left out.
  [[nodiscard]] std::string text() const {
    std::string lines = " wins losses draws errors   won 95% interval\n";
    for (const std::string kind : {"pairings", "maps", "opponents"}) {
      if (groups.empty() || groups.at(kind).size() == 1 ||
          (kind != "pairings" && groups.at(kind).size() == groups.at("pairings").size()))
        continue;
      for (const auto& [label, tally] : groups.at(kind)) lines += tally.line(label);
    }
    return lines + total.line("in all");
  }
};

Json row_json(const Experiment& experiment, const Pairing& game, const Row& row) {
  auto json = Json::object({{"game", row.game + 1},
                            {"configuration", experiment.configurations[game.configuration].name},
                            {"map", game.fixture.map},
                            {"opponent", game.fixture.lineup().enemies()},
                            {"slot", game.fixture.slots[0]},
                            {"seed", game.fixture.seed},
                            {"result", row.result()}});
  if (row.report) {
    for (const auto& [key, value] : row.report->members()) json.set(key, value);
  }
  if (row.error) json.set("error", *row.error);
  if (row.trace) json.set("trace", *row.trace);
  // A game that learned was played with cases that have changed since.
  if (!experiment.configurations[game.configuration].learns())
    return json.set("command", experiment.command(game));
  return json.set("episodes", row.episodes.size());
}

std::string csv_of(const Json::Array& games) {
  const Json::Array columns{"game",         "configuration", "map",    "opponent", "slot",
                            "seed",         "result",        "cycles", "engine",   "state_hash",
                            "wall_seconds", "error",         "trace",  "command"};
  auto csv = support::csv_line(columns);
  for (const auto& game : games) {
    Json::Array cells;
    for (const auto& column : columns) {
      const auto* value = game.find(column.string());
      cells.push_back(value != nullptr ? *value : Json());
    }
    csv += support::csv_line(cells);
  }
  return csv;
}

/// In the schedule, the game of configuration `other` comes that many places after the first's.
Json compare(const Experiment& experiment, const Rows& rows, std::size_t other, std::string& text) {
  int pairs = 0;
  int gained = 0;
  int lost = 0;
  for (const auto& [index, first] : rows) {
    if (index % experiment.configurations.size() != 0 || !rows.contains(index + other)) continue;
    const bool before = first.result() == "win";
    const bool after = rows.at(index + other).result() == "win";
    ++pairs;
    if (before != after) ++(after ? gained : lost);
  }
  const auto& name = experiment.configurations[other].name;
  const auto& baseline = experiment.configurations[0].name;
  const auto difference = paired_difference(gained, lost, pairs);
  text += fmt::format(
      "{} less {}: {:+.1f} points ({:+.1f} to {:+.1f}); {} gained and {} lost of {} games\n", name,
      baseline, 100 * difference.value, 100 * difference.low, 100 * difference.high, gained, lost,
      pairs);
  return Json::object({{"configuration", name},
                       {"baseline", baseline},
                       {"pairs", pairs},
                       {"gained", gained},
                       {"lost", lost},
                       {"difference", support::to_json(difference)}});
}

}  // namespace

void Results::write(const support::Path& folder) const {
  support::write_file(folder / "results.json", json.pretty(2));
  support::write_file(folder / "results.csv", csv);
}

Results summarize(const Experiment& experiment, const Rows& rows) {
  const auto schedule = experiment.schedule();
  Standing whole;
  std::vector<Standing> standings(experiment.configurations.size());
  Json::Array games;
  for (const auto& [index, row] : rows) {
    const auto game = row.seated(schedule.at(index));
    whole.add(game.fixture, row);
    standings[game.configuration].add(game.fixture, row);
    games.push_back(row_json(experiment, game, row));
  }

  Results results{whole.json(), csv_of(games)};
  Json::Array configurations;
  Json::Array differences;
  for (std::size_t i = 0; i < standings.size(); ++i) {
    const auto& name = experiment.configurations[i].name;
    standings[i].total.about.set("name", name);
    configurations.push_back(standings[i].json());
    results.text +=
        standings.size() > 1 ? name + "\n" + standings[i].text() + "\n" : standings[i].text();
  }
  for (std::size_t i = 1; i < standings.size(); ++i)
    differences.push_back(compare(experiment, rows, i, results.text));
  results.json.set("configurations", std::move(configurations))
      .set("differences", std::move(differences))
      .set("rows", std::move(games));
  return results;
}

}  // namespace jalad::arena
