#include "arena/training/watching.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "game/landmarks.h"
#include "simulator/simulator.h"
#include "support/parallel.h"

namespace jalad::training {
namespace {

using opponents::Series;
using Times = std::map<std::string, std::vector<game::Cycle>>;

constexpr int watched_games = 3;
constexpr game::Cycle watched_time{36'000};
/// A builder sets out this long before its building is seen.
constexpr game::Cycle walk_to_site{45};

/// Notes what slot 0 of one game makes and sends.
class Watcher : public traces::Sink {
 public:
  explicit Watcher(const game::Rules& rules) : rules_(rules) {}

  void begin(const traces::Header& /*header*/) override {}
  void end(const traces::Ending& /*ending*/) override {}
  void record(const game::State& state, const traces::Events& /*events*/) override {
    const game::View view(state, rules_, 0);
    if (!fortress_ && !view.enemies().empty()) fortress_ = game::central(view.enemies()).tile;
    std::map<game::TypeId, int> owned;
    int soldiers = 0;
    for (const auto* unit : view.own()) {
      if (view.type(*unit).is_soldier()) {
        ++soldiers;
        follow(*unit, view);
        continue;
      }
      ++owned[unit->type];
      if (const auto base = base_of(unit->type); base != unit->type) ++owned[base];
    }
    for (const auto upgrade : view.me().researched) owned[upgrade] = 1;
    for (const auto& [type, count] : owned) {
      if (!rules_[type].made_with) continue;
      auto& times = begun[rules_.role_of(type)];
      while (std::ssize(times) < count) times.push_back(start_of(type, state.cycle));
    }
    armies[state.cycle / Resemblance::period].push_back(soldiers);
  }

  Times begun;
  Times set_out;
  std::map<long, std::vector<int>> armies;  ///< The soldiers at each beat, by period.

 private:
  struct Soldier {
    std::string role;
    game::Cycle rested{};  // When it last stood idle.
    bool gone = false;
  };

  /// What a type has grown out of, as a paladin out of a knight. Otherwise the type itself.
  game::TypeId base_of(game::TypeId type) {
    const auto [known, fresh] = bases_.try_emplace(type, type);
    for (const auto other : fresh ? rules_.all() : std::vector<game::TypeId>()) {
      if (rules_.is_a(known->second, other)) known->second = other;
    }
    return known->second;
  }

  [[nodiscard]] game::Cycle start_of(game::TypeId type, game::Cycle seen) const {
    const bool built = rules_[type].made_with == game::OrderKind::build;
    return std::max(game::Cycle(), seen - (built ? walk_to_site : rules_[type].time));
  }

  void follow(const game::Unit& unit, const game::View& view) {
    const auto [known, fresh] = soldiers_.try_emplace(unit.id);
    auto& soldier = known->second;
    if (fresh) {
      soldier.role = rules_.role_of(base_of(unit.type));
      begun[soldier.role].push_back(start_of(unit.type, view.now()));
    }
    if (fresh || unit.idle()) soldier.rested = view.now();
    if (soldier.gone || !fortress_ || steps(unit.tile, *fortress_) > steps(unit.tile, view.home()))
      return;
    soldier.gone = true;
    set_out[soldier.role].push_back(soldier.rested);
  }

  const game::Rules& rules_;

  std::optional<game::Tile> fortress_;
  std::map<game::TypeId, game::TypeId> bases_;
  std::map<game::UnitId, Soldier> soldiers_;
};

std::vector<Watcher> watch_games(Arena& arena, Fixture game, int jobs) {
  game.map = "fortress";
  game.opponent = "idle";
  game.max_cycles = watched_time;
  // The built-in engine favors the enemies of the first seat, so there the fortress takes that.
  const bool second = !arena.engine_kind().can.stock_ais;
  if (second) {
    std::swap(game.player, game.opponent);
    game.slots = {1, 0};
    if (game.difficulty <= simulator::Simulator::last_fair_difficulty) game.difficulty.reset();
  }
  std::vector watchers(watched_games, Watcher(arena.rules()));
  support::in_parallel(watchers.size(), jobs, [&](std::size_t index) {
    auto one = game;
    one.seed += static_cast<int>(index);
    one.sinks = {&watchers[index]};
    arena.play(one);
  });
  return watchers;
}

/// The median time of each, where most of the games came so far.
std::vector<Series> medians(std::vector<Watcher>& games, Times Watcher::*which) {
  const auto half = games.size() / 2;
  std::map<std::string, std::vector<std::vector<game::Cycle>>> all;
  for (auto& game : games) {
    for (auto& [role, times] : game.*which) {
      std::ranges::sort(times);
      all[role].resize(std::max(all[role].size(), times.size()));
      for (std::size_t i = 0; i < times.size(); ++i) all[role][i].push_back(times[i]);
    }
  }
  std::vector<Series> found;
  for (auto& [role, each] : all) {
    Series series{role};
    for (auto& times : each) {
      std::ranges::sort(times);
      if (times.size() > half) series.at.push_back(times[half]);
    }
    if (!series.at.empty()) found.push_back(std::move(series));
  }
  return found;
}

/// A stock AI can upgrade and research without what the rules ask for, and a model cannot. So it
/// begins those things in time.
void bring_needs_forward(std::vector<Series>& begun, const game::Rules& rules) {
  const auto first = [&](game::TypeId type) {
    const auto found = std::ranges::find(begun, rules.role_of(type), &Series::role);
    return found != begun.end() ? found->at.data() : nullptr;
  };
  const auto ready = [&](const std::vector<game::TypeId>& needs) {
    game::Cycle last{};
    for (const auto need : needs)
      last = std::max(last, first(need) != nullptr ? *first(need) : watched_time);
    return last;
  };
  // Of the ways to have what it needs, each takes the one that came first.
  std::vector<std::pair<game::TypeId, game::TypeId>> links;
  for (const auto& series : begun) {
    const auto product = rules.require(series.role, game::Race::human);
    const auto& ways = rules.needs(product);
    auto needs =
        ways.empty() ? std::vector<game::TypeId>() : *std::ranges::min_element(ways, {}, ready);
    needs.push_back(rules.makers(product).at(0));
    for (const auto need : needs) {
      if (rules[need].is_building() && first(need) != nullptr) links.emplace_back(need, product);
    }
  }
  for (std::size_t pass = 0; pass < begun.size(); ++pass) {
    for (const auto& [need, product] : links)
      *first(need) = std::clamp(*first(product) - rules[need].time - walk_to_site, game::Cycle(),
                                *first(need));
  }
}

std::vector<double> mean_armies(const std::vector<Watcher>& games) {
  std::vector<double> means;
  for (long period = 0; period < watched_time / Resemblance::period; ++period) {
    std::vector<int> all;
    for (const auto& game : games) {
      if (const auto found = game.armies.find(period); found != game.armies.end())
        all.insert(all.end(), found->second.begin(), found->second.end());
    }
    if (all.empty()) break;
    means.push_back(std::round(10.0 * std::accumulate(all.begin(), all.end(), 0) /
                               static_cast<double>(all.size())) /
                    10);
  }
  return means;
}

}  // namespace

opponents::Timetable watch(Arena& arena, const std::string& player, int difficulty, int jobs) {
  auto games = watch_games(
      arena, {.player = player, .difficulty = difficulty, .resources = game::StartingStock::high},
      jobs);
  auto begun = medians(games, &Watcher::begun);
  const auto soldiers = [&](const Series& series) {
    return arena.rules()[arena.rules().require(series.role, game::Race::human)].is_soldier();
  };
  if (std::ranges::none_of(begun, soldiers))
    throw support::InputError(
        "{} made no soldiers in {} cycles at difficulty {}, so there is nothing to model", player,
        watched_time.count(), difficulty);
  bring_needs_forward(begun, arena.rules());
  return {difficulty, Resemblance::period * std::ssize(mean_armies(games)), std::move(begun),
          medians(games, &Watcher::set_out)};
}

double Resemblance::difference() const {
  double apart = 0;
  double whole = 0;
  for (std::size_t i = 0; i < std::min(original.size(), model.size()); ++i) {
    apart += std::abs(original[i] - model[i]);
    whole += original[i];
  }
  return apart / std::max(1.0, whole);
}

std::vector<Resemblance> compare(Arena& arena, const opponents::Model& model, int difficulty,
                                 int jobs) {
  auto venue = arena.venue();
  venue.engine = arena::builtin_engine;
  Arena builtin(arena.rules(), std::move(venue));
  const auto name = std::string(opponents::model_prefix) + model.player;
  builtin.model(name, std::make_shared<opponents::Model>(
                          opponents::Model{.timetables = {model.at(difficulty)}}));
  std::vector<Resemblance> found;
  for (const auto resources : {game::StartingStock::high, game::StartingStock::low}) {
    const auto armies = [&](Arena& where, const std::string& player) {
      return mean_armies(watch_games(where,
                                     {.player = player,
                                      .seed = 1 + watched_games,
                                      .difficulty = difficulty,
                                      .resources = resources},
                                     jobs));
    };
    found.push_back({difficulty, resources, armies(arena, model.player), armies(builtin, name)});
  }
  return found;
}

}  // namespace jalad::training
