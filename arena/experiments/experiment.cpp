#include "arena/experiments/experiment.h"

#include "arena/opponents/model.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/script_name.h"
#include "support/fields.h"
#include "support/file_names.h"

namespace jalad::arena {
namespace {

using support::InputError;
using support::shell_word;

using game::largest_number;

void require_range(const char* key, long value, long least, long most) {
  if (value < least || value > most)
    throw InputError("\"{}\" must be from {} to {}", key, least, most);
}

void require_distinct(const char* key, const std::vector<std::string>& names) {
  if (names.empty()) throw InputError("\"{}\" must list at least one", key);
  for (const auto& name : names) {
    if (name.empty()) throw InputError("a name in \"{}\" is empty", key);
    if (std::count(names.begin(), names.end(), name) > 1)
      throw InputError("\"{}\" has '{}' twice", key, name);
  }
}

Lineup lineup_of(const Experiment& experiment) {
  return Lineup::parse(experiment.seats, experiment.teams.value_or(""));
}

/// An agent that is the opponent plays with the player's configuration.
void require_same_opponents(const Experiment& experiment) {
  const auto lineup = experiment.seats.empty() ? Lineup() : lineup_of(experiment);
  auto enemies = experiment.opponents;
  for (const auto& [slot, player] : lineup.seats) {
    if (!lineup.on_the_first_team(slot)) enemies.push_back(player);
  }
  for (const auto& opponent : enemies) {
    if (opponent != agent_name && !opponent.starts_with(case_base_prefix)) continue;
    for (const auto& one : experiment.configurations) {
      const auto& first = experiment.configurations[0];
      if (one.settings().changes() != first.settings().changes() ||
          (opponent == agent_name && one.case_base != first.case_base)) {
        throw InputError(
            "the opponent '{}' would change with the configuration, so '{}' and '{}' would not "
            "play the same games; take a scripted player or a stock AI",
            opponent, first.name, one.name);
      }
    }
  }
}

}  // namespace

agent::Config Configuration::settings() const {
  auto chosen = agent::Config::preset(preset);
  if (config) chosen.read(*config);
  return chosen;
}

agent::Config Experiment::settings_of(const Configuration& configuration) const {
  auto settings = configuration.settings();
  settings.arbiter.orders_a_minute = orders_a_minute.value_or(settings.arbiter.orders_a_minute);
  return settings;
}

std::vector<std::string> Experiment::other_players() const {
  if (seats.empty()) return opponents;
  std::vector<std::string> names;
  for (const auto& seat : lineup_of(*this).seats) names.push_back(seat.player);
  names.erase(names.begin());
  return names;
}

std::vector<std::string> Experiment::all_players() const {
  auto names = other_players();
  if (!seats.empty()) names.push_back(lineup_of(*this).seats[0].player);
  for (const auto& configuration : configurations) names.push_back(configuration.player);
  return names;
}

void Experiment::check() const {
  if (!seats.empty() && !opponents.empty())
    throw InputError(R"("seats" takes the place of "opponents"; give one of the two)");
  if (seats.empty() && teams) throw InputError(R"("teams" needs "seats")");
  if (game::contains(all_players(), human_name))
    throw InputError("a person plays one game at a time; use 'jalad versus' or 'jalad record'");
  std::vector<std::string> names;
  for (const auto& configuration : configurations) {
    names.push_back(configuration.name);
    static_cast<void>(configuration.settings());
    for (const auto& other : configurations) {
      if (configuration.learns() && &other != &configuration &&
          other.case_base == configuration.case_base)
        throw InputError("'{}' learns, so it needs a case base of its own", configuration.name);
    }
  }
  require_same_opponents(*this);
  require_distinct("maps", maps);
  if (seats.empty()) require_distinct("opponents", opponents);
  require_distinct("configurations", names);
  require_range("games", games, 1,
                most_scheduled / 2 / std::ssize(maps) / std::max(1L, std::ssize(opponents)) /
                    std::ssize(names));
  require_range("seed", seed, -largest_number, largest_number);
  require_range("max_cycles", max_cycles.count(), 1, largest_number);
  require_range("difficulty", difficulty.value_or(0), 0, game::highest_difficulty);
  require_range("orders_a_minute", orders_a_minute.value_or(1), 1, agent::most_orders_a_minute);
  if (slots.size() != 2) throw InputError("\"slots\" must be two numbers, such as [0, 1]");
}

void Experiment::anchor(const support::Path& folder) {
  const auto absolute = [&](const std::string& path) {
    return support::spelled_as_on_disk(std::filesystem::absolute(folder / path).lexically_normal())
        .string();
  };
  const auto anchor_player = [&](std::string& player) {
    if (player.starts_with(case_base_prefix))
      player = std::string(case_base_prefix) + absolute(player.substr(case_base_prefix.size()));
    if (const auto script = stratagus_bridge::ScriptName::of(player))
      player = stratagus_bridge::ScriptName{absolute(script->file), script->ai}.player();
    const auto model = player.substr(std::min(player.size(), opponents::model_prefix.size()));
    if (player.starts_with(opponents::model_prefix) &&
        !game::contains(opponents::bundled_models(), model.substr(0, model.find('@'))))
      player = std::string(opponents::model_prefix) + absolute(model);
  };
  if (rules) rules = absolute(*rules);
  if (std::ranges::any_of(all_players(), is_outside))
    exec_folder = absolute(exec_folder.value_or("."));
  for (auto& map : maps) {
    if (!game::contains(wargus_files::bundled_maps(), map) &&
        wargus_files::map_at(support::spelled_as_on_disk(folder / map)))
      map = absolute(map);
  }
  for (auto& opponent : opponents) anchor_player(opponent);
  auto lineup = seats.empty() ? Lineup() : lineup_of(*this);
  for (std::size_t i = 0; i < seats.size(); ++i) {
    anchor_player(lineup.seats[i].player);
    seats[i] = fmt::format("{}={}", lineup.seats[i].slot, lineup.seats[i].player);
  }
  for (auto& configuration : configurations) {
    anchor_player(configuration.player);
    if (configuration.case_base) configuration.case_base = absolute(*configuration.case_base);
  }
}

std::vector<Pairing> Experiment::schedule() const {
  const bool seated = !seats.empty();
  const auto lineup = seated ? lineup_of(*this) : Lineup();
  const int orders = seated ? 1 : 2;  // Of the slots.
  std::vector<Pairing> all;
  for (int game = 0; game < orders * games; ++game) {
    for (const auto& map : maps) {
      for (const auto& opponent : seated ? std::vector<std::string>(1) : opponents) {
        for (std::size_t i = 0; i < configurations.size(); ++i) {
          const auto& player = configurations[i].player;
          Fixture fixture{map,
                          player,
                          opponent,
                          {slots[game % 2], slots[1 - game % 2]},
                          seed + game / orders,
                          difficulty,
                          max_cycles};
          fixture.resources = resources;
          fixture.fog = fog.value_or(false);
          if (seated) fixture.seat(lineup);
          if (player != agent_name) fixture.player = player;
          all.push_back({i, std::move(fixture)});
        }
      }
    }
  }
  return all;
}

std::string Experiment::command(const Pairing& game) const {
  const auto& fixture = game.fixture;
  const auto& configuration = configurations[game.configuration];
  const auto players =
      seats.empty() ? fmt::format("--opponent {} --slots {},{}", shell_word(fixture.opponent),
                                  fixture.slots[0], fixture.slots[1])
                    : fixture.lineup().options();
  auto line = fmt::format("jalad play --map {} {} --seed {}{}", shell_word(fixture.map), players,
                          fixture.seed, fixture.fog ? " --fog" : "");
  const auto add = [&](const char* option, const std::string& value, const std::string& usual) {
    if (value != usual) line += fmt::format(" --{} {}", option, shell_word(value));
  };
  add("engine", engine, builtin_engine);
  add("rules", rules.value_or(""), "");
  if (seats.empty()) add("player", fixture.player, agent_name);
  add("casebase", configuration.case_base.value_or(""), "");
  add("config", settings_of(configuration).changes().dump(), "{}");
  if (std::ranges::any_of(fixture.lineup().seats, is_outside, &SeatedPlayer::player))
    add("exec-folder", exec_folder.value_or(""), "");
  add("difficulty", std::to_string(difficulty.value_or(-1)), "-1");
  add("resources", resources ? support::name_of(*resources) : "", "");
  add("max-cycles", std::to_string(max_cycles.count()), std::to_string(usual_length.count()));
  return line;
}

}  // namespace jalad::arena
