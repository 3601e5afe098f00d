#include "cli/common_syntax.h"

namespace jalad::cli {
namespace {

struct CaseSyntax : CommonSyntax {
  void add_cases() {
    auto& cases =
        *app.add_subcommand("cases", "Inspect and edit a case base")->require_subcommand(1);
    add_case_base(command(cases, "list", "List the behaviors", list_cases));
    auto& check =
        command(cases, "check", "Say whether the cases can play a whole game", check_cases);
    check.add_flag("--fill", options.fill, "Add bundled behaviors for the gaps")
        ->needs(add_case_base(check));
    auto& trials = command(cases, "try", "Play plans against the others, for evidence", try_cases);
    trials.add_option("names", options.arguments, "Plans for win [those without trials]")
        ->excludes(trials.add_flag("--all", options.all, "Try every plan anew"));
    trials.add_option("--jobs", options.jobs, "Trials at a time")->check(CLI::Range(1, most_jobs));
    add_case_base(trials)->description("The case base")->required();
    add_case_base(
        command(cases, "assess", "Show which features matter in which phase", assess_cases));
    for (const auto& [name, help] : {std::pair{"show", "Print behaviors as text"},
                                     {"export", "Write behaviors as text, to edit and import"}}) {
      auto& show = command(cases, name, help, show_cases);
      show.add_option("names", options.arguments, "All, if none is named");
      show.add_option("-o,--out", options.out, "A file, in place of standard output");
      add_case_base(show);
    }
    auto& compile =
        command(cases, "compile", "Write a plan as an AI script for plain Wargus", compile_cases);
    compile.add_option("plan", options.arguments, "A plan for win [chosen by the evidence]")
        ->expected(0, 1);
    compile.add_option("-o,--out", options.out, "The script, a .lua file")->required();
    compile.add_option("--name", options.name, "The AI's name in the game's menu [the file's]");
    add_case_base(compile);
    changing(cases, "import", "Add or replace behaviors from text files", import_cases, "files")
        .add_flag("--redefine", options.redefine,
                  "Let their goals replace those of the same names");
    changing(cases, "keep", "Keep the plans that met their goals in games", keep_plans, "traces");
    changing(cases, "history", "Show each version of behaviors", show_history, "names");
    changing(cases, "undo", "Take back the last change to behaviors", undo_cases, "names");
    changing(cases, "rename", "Rename a behavior, with its versions and episodes", rename_case,
             "names")
        .get_option("names")
        ->description("The old name and the new")
        ->expected(2);
    changing(cases, "remove", "Delete behaviors", remove_cases, "names");
    add_case_base(
        command(cases, "demonstrations", "List the games that were learned", list_demonstrations))
        ->description("The case base")
        ->required();
    changing(cases, "forget", "Take out all that games taught", forget_demonstrations,
             "demonstrations");
    changing(cases, "disable", "Switch behaviors off, without deleting them", disable_cases,
             "names");
    changing(cases, "enable", "Switch behaviors on again", enable_cases, "names");
    auto& salvage = command(cases, "salvage", "Save what is whole of a damaged one", salvage_cases);
    add_case_base(salvage)->description("The damaged case base")->required();
    salvage.add_option("-o,--out", options.out, "A new case base")->required();
  }
};

}  // namespace

void define_cases(const CommonSyntax& common) { CaseSyntax{common}.add_cases(); }

}  // namespace jalad::cli
