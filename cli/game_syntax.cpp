#include "arena/experiments/experiment.h"
#include "cli/common_syntax.h"

namespace jalad::cli {
namespace {

using game::largest_number;

struct GameSyntax : CommonSyntax {
  void add_difficulty(CLI::App& to) {
    to.add_option("--difficulty", options.difficulty, "Of the opponent; Easy to Hell are 0 to 4")
        ->check(CLI::Range(0, game::highest_difficulty));
  }

  void add_handicaps(CLI::App& to) {
    to.add_flag("--fog", options.fog, "Fog of war: each player knows only what it has seen");
    to.add_option("--orders-a-minute", options.orders_a_minute,
                  "The most orders that the agent may give")
        ->check(CLI::Range(1, agent::most_orders_a_minute).description(""));
  }

  /// The options whose place the seats take are no longer needed once there is one.
  void add_seats(CLI::App& to) {
    auto* seat =
        to.add_option("--seat", options.seats,
                      "SLOT=PLAYER, once for each of up to eight; the result is the first one's")
            ->allow_extra_args(false);
    to.add_option("--teams", options.teams,
                  "The slots of each team, such as 0,1/2,3 [all fight all]")
        ->needs(seat);
    for (const char* name : {"--player", "--opponent", "--slots"}) {
      auto* replaced = to.get_option_no_throw(name);
      if (replaced == nullptr) continue;
      seat->excludes(replaced);
      if (replaced->get_required())
        seat->each([replaced](const std::string& /*seat*/) { replaced->required(false); });
    }
  }

  /// A game whose opponent and engine are given.
  CLI::App& bare_game_command(const char* name, const char* help, Action action, int most_maps) {
    auto& added = command(app, name, help, action);
    added
        .add_option("--map", options.maps,
                    "A bundled map's name, a path, or a map in the Wargus data folder")
        ->required()
        ->expected(1, most_maps);
    added.add_option("--player", options.player, "Who takes slot A")->capture_default_str();
    added.add_option("--slots", options.slots, "A,B: the player's slot and the opponent's")
        ->delimiter(',')
        ->expected(2)
        ->each([&given = options.slots_given](const std::string& /*slot*/) { given = true; });
    added
        .add_option("--resources", options.resources, "What all start with, in place of the map's")
        ->check(CLI::IsMember({"default", "low", "medium", "high", "quick"}));
    added.add_option("--seed", options.seed, "Decides the game")
        ->check(CLI::Range(-largest_number, arena::largest_seed).description(""))
        ->capture_default_str();
    add_length(added);
    add_outside(added, true);
    add_case_base(added);
    added
        .add_option("--preset", options.preset,
                    "classic is Darmok's planner, without the additions")
        ->check(CLI::IsMember({"default", "classic"}));
    added.add_flag("--no-reflexes", options.no_reflexes, "Play without reflexes")
        ->excludes(added.add_option("--reflexes", options.reflexes,
                                    "A POSH plan (.lap), in place of the bundled one"));
    add_no_rehearsal(added);
    add_handicaps(added);
    added.add_flag("--no-tactics", options.no_tactics, "Squads only attack-move");
    added
        .add_option("--think", options.think,
                    "The agent's work a beat; less makes it an easier opponent [100]")
        ->check(CLI::Range(0, planexec::most_thought));
    added.add_flag("--no-look-ahead", options.no_look_ahead,
                   "Where it has no case, it repairs one precondition at a time");
    added.add_flag("--no-structural-adaptation", options.no_structural_adaptation,
                   "Neither drop nor add steps");
    return added;
  }

  CLI::App& game_command(const char* name, const char* help, Action action, int most_maps) {
    auto& added = bare_game_command(name, help, action, most_maps);
    added
        .add_option("--opponent", options.opponents,
                    "A scripted player, jalad, casebase:FILE, a stock AI, model:NAME, "
                    "script:FILE.lua or exec:COMMAND")
        ->required()
        ->expected(1, most_maps);
    add_difficulty(added);
    add_engine(added);
    return added;
  }

  CLI::Option* add_learn(CLI::App& to) {
    return to.add_flag("--learn", options.learn, "Explore, and add the episodes to the case base")
        ->needs("--casebase");
  }

  void add_games() {
    auto& tour = command(app, "demo", "Learn from the bundled games, and play one", demo);
    tour.add_option("--out", options.out, "A folder for the case base and trace [jalad-demo]");
    add_no_rehearsal(tour);
    add_no_trials(tour);
    auto& one = game_command("play", "Play one game", play, 1);
    auto& again = command(app, "resume", "Play on from a checkpoint", resume);
    again.add_option("file", options.source, "The checkpoint")->required();
    again.add_option("--casebase", options.case_base,
                     "Play on with these cases, in place of the checkpoint's");
    add_length(again);
    add_outside(again, true);
    add_installation(again);
    for (auto* to : {&one, &again}) {
      to->add_option("--trace", options.trace, "Write the execution trace (.jsonl or .jsonl.zst)");
      auto* file = to->add_option("--checkpoint", options.checkpoint,
                                  "Save the game every so often, and at --max-cycles");
      to->add_option("--checkpoint-every", options.checkpoint_period, "Cycles between two saves")
          ->check(CLI::Range(1, largest_number).description(""))
          ->needs(file)
          ->capture_default_str();
    }
    auto& record = game_command("record", "Record a demonstration", play, 1);
    record.get_option("--player")
        ->required()
        ->default_str("")
        ->description("Any player, as for --opponent, or human for you");
    record.add_option("-o,--out", options.trace, "The demonstration (.jsonl or .jsonl.zst)")
        ->required();
    for (auto* to : {&one, &again, &record})
      to->add_option("--replay", options.replay, "Write a log that Wargus can play back");
    for (auto* to : {&one, &record})
      to->add_flag("--watch", options.watch, "Show the game, at normal speed");

    auto& duel = bare_game_command("versus", "Play against the agent in the real game", versus, 1);
    duel.get_option("--slots")->description("A,B: the agent's slot and yours");
    duel.add_option("--trace", options.trace, "Write the agent's execution trace");
    add_installation(duel);
    for (auto* to : {&duel, &record})
      to->add_option("--race", options.race, "The person's, in place of the map's")
          ->check(CLI::IsMember({"human", "orc"}));
    for (auto* to : {&one, &record, &duel}) add_seats(*to);
    add_learn(duel);
    add_learn(one)->excludes("--checkpoint");
  }

  void add_tournaments() {
    auto& many = game_command("tournament", "Play each map and opponent from both slots",
                              tournament, most_games);
    many.add_option("--games", options.games, "Seeds for each map, opponent and slot")
        ->check(CLI::Range(1, most_games));
    add_learn(many);
    add_seats(many);
    auto& table = bare_game_command("league", "Rate players by a round robin", league, most_games);
    table.remove_option(table.get_option("--player"));
    table
        .add_option("--player", options.opponents,
                    "Any players, such as jalad, casebase:FILE, a stock AI or exec:COMMAND")
        ->required();
    add_difficulty(table);
    table.add_option("--games", options.games, "Seeds for each map, pair and slot")
        ->check(CLI::Range(1, most_games));
    add_engine(table);
    auto& trial =
        command(app, "experiment", "Compare configurations on the same games", experiment);
    trial.add_option("file", options.source, "An experiment, or the manifest of one")->required();
    add_no_rehearsal(trial);
    add_handicaps(trial);
    add_outside(trial, true);
    add_installation(trial);
    for (auto* to : {&many, &table, &trial}) {
      to->add_option("--jobs", options.jobs, "Games at a time")->check(CLI::Range(1, most_jobs));
      to->add_option("--traces", options.kept_traces, "Which traces to keep")
          ->check(CLI::IsMember({"all", "losses", "none"}))
          ->capture_default_str();
      to->add_option("--out", options.out,
                     "A folder for the results and traces; the same command resumes from it");
    }
    add_parts(trial, "Report on the parts, without playing");
  }

  void add_parts(CLI::App& to, const char* merging) {
    const auto parts = CLI::Range(1, most_games).description("");
    auto* split =
        to.add_option("--split", options.split, "Print this many commands that share the games")
            ->check(parts)
            ->needs("--out");
    auto* part = to.add_option("--part", options.part, "K/N: play only the Kth of N parts")
                     ->delimiter('/')
                     ->expected(2)
                     ->check(parts)
                     ->needs("--out")
                     ->excludes(split);
    to.add_flag("--merge", options.merge, merging)->needs("--out")->excludes(split, part);
  }

  void add_training() {
    auto& study = bare_game_command("train", "Search for stronger cases", train, most_games);
    for (const char* name : {"--player", "--slots", "--resources"})
      study.remove_option(study.get_option(name));
    study.get_option("--map")->required(false)->description(
        "The maps, of which every fourth is kept for the gate [Jalad's own]");
    study.get_option("--casebase")
        ->description("The case base to train")
        ->required()
        ->check(CLI::ExistingFile.description(""));
    study.add_option("--opponent", options.opponents,
                     "Players, stock AIs or model:FILE; NAME@4 is at that difficulty [a league]");
    add_difficulty(study);
    study.add_option("--resources", options.stocks,
                     "The levels that each map is played with [default]");
    study.add_option("--budget-games", options.training_budget, "The most that it plays")
        ->capture_default_str();
    study.add_option("--lines", options.lines,
                     "Independent searches that share the budget [1 to 8]");
    study.add_option("--from", options.arguments,
                     "The plans or demonstrations to start from [all]");
    study.add_option(
        "--likeness", options.likeness,
        "From 0 to 1: how like its ancestor a plan must stay [0.7 for a lone plan, else 0]");
    study.add_option("--name", options.name, "For the trained plans [after their ancestors]");
    study.add_option("--patterns", options.patterns, "A file with more patterns and fixes")
        ->allow_extra_args(false);
    add_engine(study);
    study.get_option("--engine")
        ->default_str("")
        ->description("stratagus insists on confirming there; the search is always built-in");
    study.add_flag("--no-confirmation", options.no_confirmation,
                   "Play nothing on Stratagus, even if it is set up");
    study.add_option("--jobs", options.jobs, "Games at a time")->check(CLI::Range(1, most_jobs));
    study.add_option("--out", options.out,
                     "A folder for the plot and the results; the same command resumes from it");
    add_parts(study, "Go on from the parts, which must be complete");

    auto& watch =
        command(app, "model", "Watch a player, and make a model of it to train against", model);
    watch.add_option("--player", options.player, "A stock AI, or a scripted player")->required();
    watch.add_option("--difficulty", options.difficulties, "The levels to watch it at [3]")
        ->check(CLI::Range(0, game::highest_difficulty));
    watch.add_option("-o,--out", options.out, "The model (.json)")->required();
    watch.add_option("--jobs", options.jobs, "Games at a time")->check(CLI::Range(1, most_jobs));
    add_engine(watch);
    add_outside(watch, false);
  }
};

}  // namespace

void define_games(const CommonSyntax& common) {
  GameSyntax syntax{common};
  syntax.add_games();
  syntax.add_tournaments();
  syntax.add_training();
}

CLI::App& define_game(const CommonSyntax& common, const char* name, const char* help, Action action,
                      int most_maps) {
  return GameSyntax{common}.game_command(name, help, action, most_maps);
}

}  // namespace jalad::cli
