#include "arena/training/grounds.h"

#include <cmath>

#include "arena/opponents/model.h"
#include "arena/opponents/players.h"
#include "game/landmarks.h"
#include "game/prospects.h"
#include "game/spatial.h"
#include "simulator/simulator.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/fields.h"
#include "support/parallel.h"

namespace jalad::training {
namespace {

constexpr std::size_t maps_for_one_unseen = 4;
/// A start with this much gold and wood, in stock and in what stands, is rich.
constexpr int riches = 7000;
constexpr int short_walk = 70;

constexpr game::Cycle scoring_period{150};
constexpr double hopeless = 0.1;
/// What a win loses for coming at the last cycle.
constexpr double worth_of_speed = 0.2;
/// The parts of the score of a game that is not won: its mean prospects, and its last.
constexpr double worth_of_the_course = 0.45;
constexpr double worth_of_the_end = 0.2;

std::vector<std::string> usual_maps(bool by_sea) {
  if (by_sea) return {"twin-isles", "far-shores"};
  return {"lakeland",   "dry-plain",    "homestead",   "rich-glades", "marshes",   "four-hands",
          "ridge-gap",  "two-fords",    "high-woods",  "thin-purse",  "neighbors", "long-march",
          "close-call", "back-country", "forest-wall", "last-seam",   "short-cut", "long-way"};
}

std::vector<std::string> usual_league(bool by_sea) {
  if (by_sea) return {arena::agent_name, "navy", "landing-rush", "air"};
  return {arena::agent_name,   "soldier-rush",    "veterans", "tower-defense", "air",
          "wc2-land-attack@4", "wc2-air-attack@4"};
}

Rival rival_of(Arena& arena, std::string name, std::optional<int> difficulty) {
  if (arena::is_outside(name)) return {name, name, difficulty};
  if (name.size() > 2 && name[name.size() - 2] == '@') {
    difficulty = name.back() - '0';
    if (*difficulty < 0 || *difficulty > game::highest_difficulty)
      throw support::InputError("{}: a difficulty is from 0 to {}", name, game::highest_difficulty);
    name.resize(name.size() - 2);
  }
  const std::string prefix(opponents::model_prefix);
  auto known = opponents::player_names();
  if (game::contains(known, name) || arena.knowledge(name)) return {name, name, difficulty};
  const auto stock = opponents::bundled_models();
  if (game::contains(stock, name)) name = prefix + name;
  if (name.starts_with(prefix)) return {name, arena.model(name)->player, difficulty};
  known.insert(known.end(), stock.begin(), stock.end());
  known.emplace_back(arena::agent_name);
  throw support::InputError(
      "{}; to train against another AI, watch it with 'jalad model' and give {}FILE",
      support::unknown("opponent", name, known), prefix);
}

Start start_of(Arena& arena, Fixture game) {
  game.slots = arena.slots_for(game.map, game.slots);
  game.exact_slots = true;
  const auto engine =
      arena.make_engine({.map = wargus_files::find_map(game.map, arena.venue().stratagus.data),
                         .seats = {{{game.slots[0], ""}, {game.slots[1], ""}}},
                         .resources = game.resources});
  const game::View view(engine->state(), arena.rules(), game.slots[0]);
  return {std::move(game), engine->state(),
          view.me().stock.gold + view.me().stock.wood + game::worth(view, view.own()) >= riches,
          game::enemy_reachable(view) && std::ssize(game::Landmarks(view).way()) <= short_walk};
}

Bout play_bout(Arena& arena, Fixture game) {
  double sum = 0;
  double latest = 0.5;
  game::Cycle due{};
  game.on_beat = [&](game::Engine& engine) {
    if (engine.state().cycle < due) return;
    due += scoring_period;
    sum += latest = game::prospects({engine.state(), arena.rules(), game.slots[0]});
  };
  game.left = [&] { return latest < hopeless; };
  const auto report = arena.play(game);
  const double length = game.max_cycles.count();
  const bool won = report.result == game::Result::win;
  const bool lost = report.result == game::Result::loss || report.abandoned;
  const double score =
      won ? 1 - worth_of_speed * std::min(1.0, report.cycles.count() / length)
          : worth_of_the_course * std::min(1.0, sum * scoring_period.count() / length) +
                (lost ? 0 : worth_of_the_end * latest);
  return {std::round(score * 1000) / 1000, won};
}

}  // namespace

std::string Start::kind(int traits) const {
  if (traits == 0) return "all";
  return std::string(rich ? "rich" : "poor") + (traits == 1 ? "" : near ? " and near" : " and far");
}

Grounds::Grounds(Arena& arena, const Regimen& regimen, bool by_sea) {
  for (const auto& name : regimen.opponents.empty() ? usual_league(by_sea) : regimen.opponents)
    rivals.push_back(rival_of(arena, name, regimen.difficulty));
  const auto maps = regimen.maps.empty() ? usual_maps(by_sea) : regimen.maps;
  for (std::size_t i = 0; i < maps.size(); ++i) {
    for (const auto& level :
         regimen.resources.empty() ? std::vector<std::string>{"default"} : regimen.resources) {
      for (const int side : {0, 1}) {
        ((i + 1) % maps_for_one_unseen == 0 ? unseen : starts)
            .push_back(
                start_of(arena, {.map = maps[i],
                                 .slots = {side, 1 - side},
                                 .max_cycles = std::min(regimen.max_cycles, search_horizon),
                                 .resources = support::find_named<game::StartingStock>(level),
                                 .fog = regimen.fog}));
      }
    }
  }
  if (unseen.empty()) unseen = starts;
}

Dealer::Dealer(std::vector<Start> starts, std::vector<Rival> rivals, std::vector<Known> peers,
               support::Random random, bool originals)
    : starts_(std::move(starts)),
      rivals_(std::move(rivals)),
      peers_(std::move(peers)),
      random_(random),
      originals_(originals) {
  for (int left = static_cast<int>(starts_.size()); left > 1; --left)
    std::swap(starts_[left - 1], starts_[random_.below(left)]);
}

Fixture Dealer::next() {
  const auto round = dealt_++ / starts_.size();
  const auto& rival = rivals_[(start() + round) % rivals_.size()];
  auto game = starts_[start()].game;
  game.opponent = originals_ ? rival.original : rival.player;
  if (originals_ || rival.difficulty > simulator::Simulator::last_fair_difficulty)
    game.difficulty = rival.difficulty;
  game.seed = random_.below(game::largest_number);
  if (rival.player == arena::agent_name)
    game.opponent_knowledge = peers_.at(random_.below(static_cast<int>(peers_.size())));
  return game;
}

Bouts contest(Arena& arena, const std::vector<Fixture>& games, int jobs) {
  Bouts bouts(games.size());
  support::in_parallel(games.size(), jobs, [&](std::size_t index) {
    try {
      bouts[index] = play_bout(arena, games[index]);
    } catch (const support::EngineError& error) {
      // Otherwise a game that always crashes would stop every resumption.
      if (const auto& warn = arena.venue().warn)
        warn(fmt::format("the game on {} with seed {} counts as lost: {}", games[index].map,
                         games[index].seed, error.what()));
    }
  });
  return bouts;
}

}  // namespace jalad::training
