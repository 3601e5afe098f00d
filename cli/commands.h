#pragma once

#include "cli/options.h"

namespace jalad::cli {

Outcome demo(const Options& options);
Outcome play(const Options& options);
Outcome versus(const Options& options);
Outcome resume(const Options& options);

Outcome tournament(const Options& options);
Outcome league(const Options& options);
Outcome experiment(const Options& options);

Outcome import_replay(const Options& options);
Outcome annotate(const Options& options);
Outcome learn(const Options& options);
Outcome likeness(const Options& options);
Outcome forget_demonstrations(const Options& options);
Outcome list_demonstrations(const Options& options);

Outcome list_cases(const Options& options);
Outcome show_cases(const Options& options);
Outcome check_cases(const Options& options);
Outcome try_cases(const Options& options);
Outcome assess_cases(const Options& options);
Outcome import_cases(const Options& options);
Outcome compile_cases(const Options& options);
Outcome salvage_cases(const Options& options);
Outcome keep_plans(const Options& options);
Outcome remove_cases(const Options& options);
Outcome rename_case(const Options& options);
Outcome undo_cases(const Options& options);
Outcome show_history(const Options& options);
Outcome enable_cases(const Options& options);
Outcome disable_cases(const Options& options);

Outcome check_reflexes(const Options& options);
Outcome show_reflexes(const Options& options);

Outcome inspect_trace(const Options& options);
Outcome diagnose(const Options& options);
Outcome fix(const Options& options);
Outcome what_if(const Options& options);
Outcome improve(const Options& options);
Outcome train(const Options& options);
Outcome model(const Options& options);
Outcome export_games(const Options& options);

Outcome serve_ide(const Options& options);

Outcome describe_map(const Options& options);
Outcome conformance(const Options& options);
Outcome battles(const Options& options);
Outcome bench(const Options& options);

Outcome prepare_wargus(const Options& options);
Outcome check_wargus(const Options& options);
Outcome export_rules(const Options& options);

Outcome print_manual(const Options& options);

/// Parses a command line, runs the command, prints its outcome, and gives the exit code.
int run(int argc, const char* const* argv);

}  // namespace jalad::cli
