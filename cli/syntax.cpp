#include "cli/syntax.h"

#include <thread>

#include "cli/common_syntax.h"
#include "support/installation.h"

namespace jalad::cli {
namespace {

using game::largest_number;

struct Syntax : CommonSyntax {
  void define() {
    app.name("jalad")
        ->description("Jalad learns Wargus from recorded games, and plays it.")
        ->set_version_flag("--version", std::string(support::version()));
    app.require_subcommand(1);
    options.jobs = static_cast<int>(std::max(1U, std::thread::hardware_concurrency()));
    // Not envname(): CLI11 lets the variable of a command that is not run overwrite a given option.
    options.stratagus = support::environment("JALAD_STRATAGUS");
    options.wargus_data = support::environment("JALAD_WARGUS_DATA");
    define_games(*this);
    add_learning();
    define_cases(*this);
    add_reflexes();
    add_trace();
    add_diagnosis();
    add_ide();
    add_engines();
    add_wargus();
    add_manual();
  }

 private:
  void add_learning() {
    auto& convert =
        command(app, "import", "Make a demonstration of a Wargus replay", import_replay);
    convert.add_option("replay", options.source, "A log that Wargus wrote, or a saved game")
        ->required();
    convert.add_option("-o,--out", options.out, "The demonstration (.jsonl or .jsonl.zst)")
        ->required();
    convert.add_option("--max-cycles", options.last_cycle, "Keep no more of the game than this")
        ->check(CLI::Range(1, largest_number).description(""));
    convert.add_option("--map", options.maps, "In place of the map that the log names")
        ->expected(1);
    convert.add_flag("--exact", options.exact, "Refuse a log that would have to be re-enacted");

    auto& label =
        command(app, "annotate", "Show, recognize or edit a demonstration's goals", annotate);
    label.add_option("trace", options.source, "A trace or a replay")->required();
    label.add_flag("--auto", options.automatic, "Label the orders that have no label");
    label.add_flag("--list", options.list, "Print the labels as text, to edit");
    label.add_option("--labels", options.labels, "Take labels from such a text");
    label.add_option("-o,--out", options.out, "The annotated trace");

    auto& study = changing(app, "learn", "Add the cases of traces, replays, or folders of them",
                           learn, "paths");
    add_no_trials(study);
    study.add_option("--jobs", options.jobs, "Trials at a time")->check(CLI::Range(1, most_jobs));
    auto& compare = command(app, "likeness", "Say how alike two games were played", likeness);
    compare.add_option("games", options.arguments, "A demonstration and a game: traces or replays")
        ->required()
        ->expected(2);
    for (auto* to : {&convert, &label, &study, &compare}) {
      to->add_option("--slot", options.slot,
                     "Of a replay, the player to learn from [whoever recorded it]")
          ->check(CLI::Range(0, game::neutral_slot - 1).description(""));
      add_installation(*to);
    }
  }

  void add_reflexes() {
    auto& group =
        *app.add_subcommand("reflexes", "Check and write POSH plans")->require_subcommand(1);
    auto& check = command(group, "check", "Check a plan, and the Lua beside it", check_reflexes);
    check.add_option("file", options.source, "A .lap file")->required();
    check.add_flag("--syntax-only", options.syntax_only, "Do not look up its senses and acts");
    auto& show =
        command(group, "show", "Print a plan for ABODE and pyPOSH, or for Pogamut", show_reflexes);
    show.add_option("file", options.source, "A .lap file [the bundled plan]");
    show.add_option("-o,--out", options.out, "A file, in place of standard output");
  }

  void add_trace() {
    auto& trace = command(app, "trace", "List a trace's orders, explain one, or show a moment",
                          inspect_trace);
    trace.add_option("trace", options.trace, "A .jsonl or .jsonl.zst file")->required();
    auto* order =
        trace.add_option("--order", options.order, "Follow this order back to its demonstration")
            ->check(CLI::Range(1, largest_number).description(""));
    trace.add_option("--cycle", options.cycle, "Show the players and the goal tree at this cycle")
        ->excludes(order);
    trace.add_flag("--planning", options.list, "List the rehearsals, looking ahead and interrupts")
        ->excludes("--order", "--cycle");
  }

  void add_diagnosis() {
    const auto positive = CLI::Range(1, most_games).description("");
    auto& look =
        command(app, "diagnose", "Find failures, the behaviors to blame, and fixes", diagnose);
    look.add_flag("--abstract", options.abstract, "Add the abstract trace to the JSON")
        ->needs("--json");

    auto& out =
        command(app, "export", "Write traces for other tools, or as a report", export_games);
    out.add_option("--format", options.format, "What to write")
        ->required()
        ->check(CLI::IsMember({"perfetto", "csv", "sqlite", "dot", "svg", "html"}));
    out.add_option("-o,--out", options.out, "A file, or for csv a folder")->required();
    out.add_option("--cycle", options.cycle, "Of the goal tree [when the player was strongest]");
    out.add_option("--sample-every", options.sample_period,
                   "Cycles between two samples of the units")
        ->check(positive)
        ->capture_default_str();
    out.add_option("--jobs", options.jobs, "Traces at a time, for html")
        ->check(CLI::Range(1, most_jobs));
    for (auto* to : {&look, &out})
      to->add_option("paths", options.arguments, "Traces, or folders of them")->required();

    auto& mend = command(app, "fix", "Make a fix that diagnose proposes", fix);
    mend.add_option("--reflexes", options.reflexes,
                    "The plan that a new drive goes into; it is made if need be");
    mend.add_flag("--dry-run", options.dry_run, "Only show the change");
    auto& suppose = command(app, "what-if",
                            "Play on from before a failure, with and without its fixes", what_if);
    for (auto* to : {&mend, &suppose}) {
      to->add_option("trace", options.source, "The game that was diagnosed")->required();
      to->add_option("--finding", options.finding, "Its number, as diagnose gives it")
          ->required()
          ->check(positive);
      to->add_option("--fix", options.fix, "The number of one of its fixes")
          ->required(to == &mend)
          ->check(positive);
    }
    suppose.add_option("--from", options.cycle,
                       "The cycle to resume at [a minute before the finding]");
    suppose.add_option("--seeds", options.seeds, "Games for each fix")
        ->check(positive)
        ->capture_default_str();
    suppose.add_option("--map", options.maps, "The map's path, if its name does not find it")
        ->expected(1);
    add_installation(suppose);
    add_outside(suppose, true);
    for (auto* to : {&look, &out, &mend, &suppose}) add_case_base(*to);
    mend.get_option("--casebase")->description("The case base to change");

    auto& better = define_game(*this, "improve", "Play, diagnose, and keep the fixes that win more",
                               improve, most_games);
    better.remove_option(better.get_option("--player"));
    better.get_option("--casebase")
        ->description("The case base to improve")
        ->required()
        ->check(CLI::ExistingFile.description(""));
    better.add_option("--budget-games", options.budget, "The most that it plays")
        ->check(CLI::Range(20, most_games))
        ->capture_default_str();
    for (auto* to : {&mend, &better})
      to->add_option("--keep", options.arguments,
                     "Leave alone a behavior, or with \"NAME: STEP\" one of its steps")
          ->allow_extra_args(false);
    for (auto* to : {&suppose, &better})
      to->add_option("--jobs", options.jobs, "Games at a time")->check(CLI::Range(1, most_jobs));
    for (auto* to : {&look, &out, &mend, &suppose, &better})
      to->add_option("--patterns", options.patterns, "A file with more patterns and fixes")
          ->allow_extra_args(false);
  }

  void add_ide() {
    auto& ide =
        command(app, "ide", "Demonstrate, annotate, watch and fix, in a browser", serve_ide);
    ide.add_option("--workspace", options.workspace, "The folder that it works in")
        ->capture_default_str();
    ide.add_option("--port", options.port,
                   "On the loopback address; 0 is any free one [8642, or any]")
        ->check(CLI::Range(0, 65535).description(""));
    ide.add_option("--opponent", options.opponents, "exec:COMMAND, to offer as a player")
        ->check([](const std::string& name) {
          return arena::is_outside(name) ? "" : "it takes an outside player, such as exec:./bot";
        });
    add_outside(ide, false);
    add_no_rehearsal(ide);
    add_no_trials(ide);
    ide.add_option("--jobs", options.jobs, "Games at a time")->check(CLI::Range(1, most_jobs));
    add_installation(ide);
  }

  void add_engines() {
    auto& map = command(app, "map", "Describe a map", describe_map);
    map.add_option("map", options.source, "A name or a path, as for --map")->required();
    map.add_option("--slots", options.slots, "A,B: the slots whose access to each other it gives")
        ->delimiter(',')
        ->expected(2);
    map.add_flag("--terrain", options.terrain, "Add its regions, choke points, ways and anchors");
    add_installation(map);
    auto& suite = command(app, "conformance", "Measure an engine's times and battles", conformance);
    suite.add_option("-o,--out", options.out, "A JSON file for the figures");
    add_engine(suite);
    auto& fights =
        command(app, "battles", "Fight equal armies: squads against plain attack-move", battles);
    fights.add_option("--games", options.battles, "How many")
        ->check(CLI::Range(1, most_games))
        ->capture_default_str();
    fights.add_option("--seed", options.seed, "Of the first")
        ->check(CLI::Range(0, largest_number).description(""));
    fights.add_option("--jobs", options.jobs, "Battles at a time")->check(CLI::Range(1, most_jobs));
    add_engine(fights);
    auto& speed = command(app, "bench", "Measure the speed of both engines, side by side", bench);
    speed.add_option("--repeats", options.repeats, "Runs of each measurement; the fastest counts")
        ->check(CLI::Range(1, most_jobs))
        ->capture_default_str();
    add_installation(speed);
  }

  void add_wargus() {
    auto& wargus = *app.add_subcommand("wargus", "Set up the real game")->require_subcommand(1);
    auto& prepare = command(wargus, "prepare", "Make a playable data folder, with generated art",
                            prepare_wargus);
    prepare.add_option("--source", options.source, "Wargus's source tree")->required();
    prepare.add_option("--out", options.out, "A new folder")->required();
    add_installation(
        command(wargus, "check", "Say whether the engine and data work", check_wargus));
    auto& rules = command(wargus, "rules", "Read the rules from the engine", export_rules);
    rules.add_option("-o,--out", options.out, "The rules file")->required();
    add_installation(rules);
  }

  void add_manual() {
    auto& manual = command(app, "manual", "Print the man page or shell completion", print_manual);
    manual.add_option("--format", options.format, "What to write")
        ->required()
        ->check(CLI::IsMember({"man", "bash"}));
    manual.add_option("-o,--out", options.out, "A file, in place of standard output");
  }
};

}  // namespace

void define_commands(CLI::App& app, Invocation& invocation) {
  Syntax{{app, invocation.options, invocation.action}}.define();
}

}  // namespace jalad::cli
