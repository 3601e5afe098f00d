#pragma once

#include <optional>
#include <string>
#include <vector>

#include "arena/arena.h"

namespace jalad::arena {

/// Of an experiment, over all its configurations.
constexpr int most_scheduled = 1'000'000;
/// The last seed of the longest experiment that begins at the largest number.
constexpr int largest_seed = game::largest_number + most_scheduled / 2;

/// One way of playing that an experiment tries.
struct Configuration {
  std::string name;
  std::string player = agent_name;
  std::optional<std::string> case_base;
  std::string preset = "default";
  std::optional<support::Json> config;  ///< On top of the preset.
  std::optional<bool> learn;  ///< After each seed's games, their episodes go into the case base.

  bool operator==(const Configuration&) const = default;
  [[nodiscard]] agent::Config settings() const;
  [[nodiscard]] bool learns() const { return learn.value_or(false); }

  void fields(auto&& visit) {
    visit("name", name);
    visit("player", player);
    visit("casebase", case_base);
    visit("preset", preset);
    visit("config", config);
    visit("learn", learn);
  }
};

/// One game of an experiment.
struct Pairing {
  std::size_t configuration = 0;
  Fixture fixture;
};

/// Configurations that all play the same games. A tournament is an experiment with one.
struct Experiment {
  std::string engine = builtin_engine;
  std::optional<std::string> rules;
  std::vector<std::string> maps;
  std::vector<std::string> opponents;
  int games = 1;  ///< Seeds for each map, opponent and order of slots.
  int seed = 1;   ///< The first.
  std::vector<int> slots{0, 1};
  std::optional<int> difficulty;
  game::Cycle max_cycles = usual_length;
  std::vector<Configuration> configurations;
  std::optional<game::StartingStock> resources;
  std::optional<bool> fog;
  std::optional<int> orders_a_minute;  ///< For every configuration.
  /// Such as "0=jalad", in place of `opponents` and `slots`. The seats stay as they are, so there
  /// is one game for each map and seed. A configuration's own player takes the first seat.
  std::vector<std::string> seats;
  std::optional<std::string> teams;        ///< Such as "0,1/2,3".
  std::optional<std::string> exec_folder;  ///< That the commands of outside players run in.

  static constexpr std::tuple released{&Experiment::engine,     &Experiment::rules,
                                       &Experiment::maps,       &Experiment::opponents,
                                       &Experiment::games,      &Experiment::seed,
                                       &Experiment::slots,      &Experiment::difficulty,
                                       &Experiment::max_cycles, &Experiment::configurations};

  /// Throws InputError for what is missing or out of range.
  void check() const;
  /// Makes the paths of its files absolute, looking for them in `folder`.
  void anchor(const support::Path& folder);
  /// The settings that a configuration plays with.
  [[nodiscard]] agent::Config settings_of(const Configuration& configuration) const;
  /// The `opponents`, or the players of all the `seats` but the first.
  [[nodiscard]] std::vector<std::string> other_players() const;
  /// Those, and then whoever takes the first seat.
  [[nodiscard]] std::vector<std::string> all_players() const;

  /// Every game: each fixture for all the configurations in turn.
  [[nodiscard]] std::vector<Pairing> schedule() const;
  /// The shell command that plays one game again.
  [[nodiscard]] std::string command(const Pairing& game) const;

  void fields(auto&& visit) {
    visit("engine", engine);
    visit("rules", rules);
    visit("maps", maps);
    visit("opponents", opponents);
    visit("games", games);
    visit("seed", seed);
    visit("slots", slots);
    visit("difficulty", difficulty);
    visit("resources", resources);
    visit("max_cycles", max_cycles);
    visit("fog", fog);
    visit("orders_a_minute", orders_a_minute);
    visit("seats", seats);
    visit("teams", teams);
    visit("exec_folder", exec_folder);
    visit("configurations", configurations);
  }
};

}  // namespace jalad::arena
