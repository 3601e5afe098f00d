#include "arena/experiments/league.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "arena/experiments/ratings.h"
#include "support/fields.h"

namespace jalad::arena {

namespace {

using support::Json;

constexpr std::size_t most_players = 64;

}  // namespace

League::League(Experiment games) : games_(std::move(games)) {
  const auto& players = games_.opponents;
  if (players.size() < 2 || players.size() > most_players)
    throw support::InputError("a league needs from 2 to {} players", most_players);
  for (const auto& player : players) {
    if (std::count(players.begin(), players.end(), player) > 1)
      throw support::InputError("the league has '{}' twice", player);
  }
  games_.check();
  rows_.resize(players.size() - 1);
}

support::Path League::round_folder(const support::Path& folder, std::size_t player) {
  return folder / fmt::format("round-{}", player + 1);
}

League League::read(const support::Path& folder) {
  auto games = Manifest::read(Journal::manifest_in(round_folder(folder, 0))).experiment;
  games.opponents.insert(games.opponents.begin(), games.configurations.at(0).player);
  League league(std::move(games));
  for (std::size_t player = 0; player < league.rows_.size(); ++player) {
    const auto round = round_folder(folder, player);
    if (const auto manifest = Journal::manifest_in(round); std::filesystem::exists(manifest))
      league.rows_[player] = Journal(round, Manifest::read(manifest)).read();
  }
  return league;
}

int League::total() const {
  return static_cast<int>(games_.opponents.size() * rows_.size() * games_.maps.size()) *
         games_.games;
}

Experiment League::round(std::size_t player) const {
  auto own = games_;
  own.configurations.at(0).name = own.configurations[0].player = games_.opponents[player];
  own.opponents.erase(own.opponents.begin(),
                      own.opponents.begin() + static_cast<std::ptrdiff_t>(player) + 1);
  return own;
}

void League::run(const Venue& venue, const Running& running,
                 const std::function<void(int done)>& on_game) {
  int before = 0;
  for (std::size_t player = 0; player < rows_.size(); ++player) {
    auto own = running;
    if (!own.out.empty()) own.out = round_folder(own.out, player);
    own.on_row = [&](const Pairing& /*game*/, const Row& row, int done, int /*total*/) {
      rows_[player][row.game] = row;
      on_game(before + done);
    };
    rows_[player] = Tournament({.experiment = round(player)}, venue).run(own);
    before += static_cast<int>(rows_[player].size());
  }
  if (!running.out.empty()) support::write_file(running.out / "league.json", standings().pretty(2));
}

std::vector<std::vector<League::Tally>> League::tallies() const {
  const auto size = games_.opponents.size();
  std::vector all(size, std::vector<Tally>(size));
  for (std::size_t player = 0; player < rows_.size(); ++player) {
    for (const auto& [index, row] : rows_[player]) {
      // In a schedule, the opponent changes from each game to the next.
      const auto other = player + 1 + index % (size - player - 1);
      auto& ours = all[player][other];
      const auto result = row.result();
      ++(result == "win"    ? ours.wins
         : result == "loss" ? ours.losses
         : result == "draw" ? ours.draws
                            : ours.errors);
      all[other][player] = {ours.losses, ours.wins, ours.draws, ours.errors};
    }
  }
  return all;
}

Json League::standings() const {
  const auto& names = games_.opponents;
  const auto all = tallies();
  Points points;
  for (const auto& own : all) {
    points.emplace_back();
    for (const auto& tally : own) points.back().push_back(tally.wins + tally.draws / 2.0);
  }
  const auto ratings = elo_ratings(points);
  std::vector<std::size_t> order(names.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](auto a, auto b) { return ratings[a].value > ratings[b].value; });

  const auto with = [](Json json, const Tally& tally) {
    json.set("games", tally.wins + tally.losses + tally.draws + tally.errors)
        .set("wins", tally.wins)
        .set("losses", tally.losses)
        .set("draws", tally.draws)
        .set("errors", tally.errors);
    return json;
  };
  Json::Array players;
  Json::Array pairs;
  int games = 0;
  int errors = 0;
  for (const auto i : order) {
    Tally sum;
    for (const auto j : order) {
      const auto& tally = all[i][j];
      sum = {sum.wins + tally.wins, sum.losses + tally.losses, sum.draws + tally.draws,
             sum.errors + tally.errors};
      if (i != j)
        pairs.push_back(with(Json::object({{"player", names[i]}, {"opponent", names[j]}}), tally));
    }
    players.push_back(
        with(Json::object({{"name", names[i]}, {"elo", support::to_json(ratings[i])}}), sum));
    games += sum.wins + sum.losses + sum.draws + sum.errors;
    errors += sum.errors;
  }
  return Json::object({{"engine", games_.engine},
                       {"games", games / 2},
                       {"errors", errors / 2},
                       {"players", std::move(players)},
                       {"pairs", std::move(pairs)}});
}

std::string League::text() const {
  const auto json = standings();
  const auto& players = json["players"].array();
  std::string table = "       Elo  95% interval  wins losses draws errors\n";
  std::string cross = "\nThe score of each against each, in percent, with a draw as half:\n    ";
  for (std::size_t place = 1; place <= players.size(); ++place)
    cross += fmt::format("{:>5}", place);
  auto pair = json["pairs"].array().begin();
  for (std::size_t i = 0; i < players.size(); ++i) {
    const auto& player = players[i];
    const auto& elo = player["elo"];
    table +=
        fmt::format("{:>4}{:>6.0f}{:>6.0f} to {:>4.0f}{:>6}{:>7}{:>6}{:>7}  {}\n", i + 1,
                    elo["value"].number(), elo["low"].number(), elo["high"].number(),
                    player["wins"].integer(), player["losses"].integer(), player["draws"].integer(),
                    player["errors"].integer(), player["name"].string());
    cross += fmt::format("\n{:>4}", i + 1);
    for (std::size_t j = 0; j < players.size(); ++j) {
      const auto* own = i != j ? &*pair++ : nullptr;
      const double played =
          own != nullptr ? (*own)["games"].number() - (*own)["errors"].number() : 0;
      cross +=
          played > 0
              ? fmt::format("{:>5.0f}",
                            100 * ((*own)["wins"].number() + (*own)["draws"].number() / 2) / played)
              : "    -";
    }
    cross += "  " + player["name"].string();
  }
  return table + cross + "\n";
}

}  // namespace jalad::arena
