#pragma once

#include <CLI/CLI.hpp>

#include "cli/commands.h"
#include "cli/syntax.h"

namespace jalad::cli {

constexpr int most_games = 100'000;
constexpr int most_jobs = 1024;

/// The options that commands of every kind have, and where all of them go.
struct CommonSyntax {
  CLI::App& app;
  Options& options;
  Action& chosen;

  CLI::App& command(CLI::App& parent, const char* name, const char* help, Action action) {
    auto& added = *parent.add_subcommand(name, help);
    added.callback([&slot = chosen, action] { slot = action; });
    added.add_flag("--json", options.json, "Print one JSON object");
    added.add_option("--rules", options.rules,
                     "The rules of a modified Wargus, from 'wargus rules'");
    added.add_option("--config", options.config,
                     "A JSON file of parameters and methods, or the JSON itself");
    return added;
  }

  void add_installation(CLI::App& to) {
    to.add_option("--stratagus", options.stratagus, "The engine's executable [JALAD_STRATAGUS]");
    to.add_option("--wargus-data", options.wargus_data, "Wargus's data folder [JALAD_WARGUS_DATA]");
  }

  void add_engine(CLI::App& to) {
    to.add_option("--engine", options.engine, "builtin, or stratagus for the real game")
        ->capture_default_str();
    add_installation(to);
  }

  CLI::Option* add_case_base(CLI::App& to) {
    return to.add_option("--casebase", options.case_base,
                         "The case base; to read, it defaults to the bundled cases");
  }

  CLI::App& changing(CLI::App& parent, const char* name, const char* help, Action action,
                     const char* what) {
    auto& added = command(parent, name, help, action);
    added.add_option(what, options.arguments, "One or more")->required();
    add_case_base(added)
        ->description("The case base")
        ->required()
        ->check([](const std::string& path) { return path.empty() ? "name a file" : ""; });
    return added;
  }

  void add_no_rehearsal(CLI::App& to) {
    to.add_flag("--no-rehearsal", options.no_rehearsal, "Choose plans by retrieval alone");
  }

  void add_no_trials(CLI::App& to) {
    to.add_flag("--no-trials", options.no_trials, "Leave new plans untried, for 'cases try'");
  }

  /// `from_file` is for a command that can read a player's name from a file.
  void add_outside(CLI::App& to, bool from_file) {
    constexpr double day = 86'400;
    to.add_option("--exec-timeout", options.exec_timeout,
                  "The seconds that an exec: player has for an answer")
        ->check(CLI::Range(0.001, day).description(""))
        ->capture_default_str();
    to.add_option("--exec-folder", options.exec_folder, "Where the commands of exec: players run");
    if (from_file)
      to.add_flag("--allow-exec", options.allow_exec, "Run the exec: players that a file names");
  }

  void add_length(CLI::App& to) {
    to.add_option("--max-cycles", options.max_cycles, "When the game is a draw")
        ->check(CLI::Range(1, game::largest_number).description(""))
        ->capture_default_str();
  }
};

/// The commands below `cases`, in case_syntax.cpp.
void define_cases(const CommonSyntax& common);
/// The commands that play games, in game_syntax.cpp.
void define_games(const CommonSyntax& common);
/// One more of those, whose map, opponent and engine are given.
CLI::App& define_game(const CommonSyntax& common, const char* name, const char* help, Action action,
                      int most_maps);

}  // namespace jalad::cli
