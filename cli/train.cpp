#include <iostream>

#include "arena/training/training_report.h"
#include "cli/commands.h"
#include "cli/jobs.h"
#include "cli/progress.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using support::Json;
using support::shell_word;

/// How often the plot is drawn anew, and a line of progress is printed where there is no terminal.
constexpr int reports = 40;

training::Regimen regimen_of(const Options& options) {
  // Only for the paths, which a part may be given in another folder.
  arena::Experiment paths{.maps = options.maps, .opponents = options.opponents};
  if (options.split) paths.anchor(std::filesystem::current_path());
  return {paths.maps,       paths.opponents,
          options.stocks,   options.difficulty,
          options.fog,      game::Cycle(options.max_cycles),
          options.seed,     options.training_budget,
          options.lines,    options.arguments,
          options.likeness, options.name};
}

Outcome list_parts(const training::Training& course, const arena::Venue& venue,
                   const Options& options) {
  if (*options.split > course.lines())
    warn(fmt::format("only {} of the commands have work, one for each line; give more --lines",
                     course.lines()));
  const auto file = [](const std::string& path) {
    return shell_word(std::filesystem::absolute(path));
  };
  auto command = fmt::format("train --casebase {} {} --config {}", file(options.case_base),
                             course.regimen().options(), shell_word(venue.config.changes().dump()));
  if (!options.rules.empty()) command += " --rules " + file(options.rules);
  if (!options.wargus_data.empty()) command += " --wargus-data " + file(options.wargus_data);
  for (const auto& patterns : options.patterns) command += " --patterns " + file(patterns);
  if (std::ranges::any_of(options.opponents, arena::is_outside))
    command += fmt::format(" --exec-folder {} --exec-timeout {}", file(venue.outside.folder),
                           options.exec_timeout);
  return jobs_for(command, "", options);
}

}  // namespace

Outcome train(const Options& options) {
  const auto rules = options.load_rules();
  auto venue = options.venue();
  const bool searches_only = options.split || options.part.at(1) > 1;
  if (options.part.at(0) > options.part.at(1))
    throw support::InputError("--part takes K/N, with K from 1 to N");
  if (!venue.stratagus.program.empty() && !venue.stratagus.data.empty())
    venue.engine = arena::real_engine;
  if (options.no_confirmation || searches_only) venue.engine = arena::builtin_engine;
  training::Training course(rules, venue, regimen_of(options),
                            {options.patterns.begin(), options.patterns.end()});
  if (options.split) return list_parts(course, venue, options);

  training::TrainingRun running{options.jobs, options.out, options.part.at(0), options.part.at(1),
                                options.merge};
  const auto folder = course.folder_for(running);
  const int budget = options.training_budget;
  training::TrainingProgress latest;
  const auto draw = [&] {
    if (!searches_only) support::write_file(folder / "progress.svg", plot(latest));
  };
  const Progress progress;
  running.on_progress = [&](const training::TrainingProgress& now) {
    const auto label = fmt::format("{}: {} of at most {} games, {} variations kept", now.stage,
                                   now.games, budget, now.changes);
    progress.show(now.games, budget, label);
    const bool due = long{now.games} * reports / budget > long{latest.games} * reports / budget;
    latest = now;
    if (due && !progress.visible()) std::cerr << label << '\n';
    if (due) draw();
  };
  const auto result = course.run(running);
  if (searches_only) return part_played(options);
  draw();
  const training::TrainingReport report(result, course.regimen());
  report.write(folder);
  course.store(result);
  auto json = report.json;
  return {json.set("out", folder.string()),
          report.text + fmt::format("The plot, and every variation that was kept, are in {}\n",
                                    folder.string())};
}

}  // namespace jalad::cli
