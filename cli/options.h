#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/diagnosis/catalog.h"
#include "arena/arena.h"

namespace jalad::cli {

/// Every option of every command, as given.
struct Options {
  bool json = false;
  std::string rules;
  std::string config;
  std::string preset = "default";
  std::string case_base;
  std::string engine = arena::builtin_engine;
  std::string stratagus;
  std::string wargus_data;

  std::vector<std::string> maps;
  std::vector<std::string> opponents;
  std::string player = arena::agent_name;
  std::vector<int> slots{0, 1};
  int seed = 1;
  std::optional<int> difficulty;
  int max_cycles = arena::usual_length.count();
  std::string trace;
  std::string replay;
  std::string checkpoint;
  int checkpoint_period = arena::usual_checkpoint_period.count();
  std::string race;
  bool watch = false;
  bool learn = false;
  std::string reflexes;
  bool no_reflexes = false;
  bool syntax_only = false;
  bool no_tactics = false;
  bool no_look_ahead = false;
  std::optional<int> think;
  bool no_structural_adaptation = false;

  int games = 1;
  int jobs = 1;
  std::string kept_traces = "none";
  std::vector<int> part{1, 1};
  std::optional<int> split;
  bool merge = false;
  int repeats = 3;
  int battles = 100;

  std::vector<std::string> arguments;  ///< Paths or names.
  std::string source;
  std::string out;
  std::optional<int> order;
  std::optional<int> cycle;
  std::optional<int> slot;
  std::string labels;
  bool automatic = false;
  bool list = false;
  bool fill = false;
  bool redefine = false;

  std::vector<std::string> patterns;  ///< Files.
  bool abstract = false;
  int finding = 1;
  std::optional<int> fix;
  bool dry_run = false;
  int seeds = 8;
  int budget = 400;
  std::string format;
  int sample_period = 300;

  std::string workspace = "jalad-workspace";
  std::optional<int> port;

  bool no_rehearsal = false;
  bool no_trials = false;
  bool all = false;
  bool terrain = false;
  std::string resources = "default";
  bool slots_given = false;
  std::optional<int> last_cycle;  ///< Of an import, which is otherwise played to its end.
  bool exact = false;
  bool fog = false;
  std::optional<int> orders_a_minute;
  std::vector<std::string> seats;
  std::string teams;
  std::vector<int> difficulties{3};  ///< That a model is made for.
  std::vector<std::string> stocks;   ///< The levels of resources that training starts with.
  int training_budget = 10'000;
  std::optional<int> lines;
  std::optional<double> likeness;
  std::string name;
  bool no_confirmation = false;
  bool allow_exec = false;
  double exec_timeout = arena::OutsideTerms().timeout.count();
  std::string exec_folder;

  [[nodiscard]] game::Rules load_rules() const;
  [[nodiscard]] stratagus_bridge::Installation installation() const;
  [[nodiscard]] std::optional<game::StartingStock> starting_stock() const;
  [[nodiscard]] arena::Venue venue() const;
  /// With the goals of the case base, if one is given.
  [[nodiscard]] behaviors::Vocabulary vocabulary(const game::Rules& loaded) const;
  [[nodiscard]] diagnosis::Catalog catalog(const behaviors::Vocabulary& words) const;
};

/// Prints a warning on standard error.
void warn(const std::string& warning);

/// What a command has to say, for programs and for people.
struct Outcome {
  support::Json json;  ///< Null if the command has printed its own.
  std::string text;
  int exit_code = 0;
};

constexpr int exit_bad_input = 2;
constexpr int exit_engine_failed = 3;

}  // namespace jalad::cli
