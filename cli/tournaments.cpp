#include <iostream>

#include "arena/experiments/league.h"
#include "arena/experiments/results.h"
#include "arena/experiments/tournament.h"
#include "cli/commands.h"
#include "cli/jobs.h"
#include "cli/progress.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using support::InputError;
using support::Json;
using support::Path;

Outcome report(const arena::Experiment& experiment, const arena::Rows& rows, const Path& out) {
  auto [json, csv, text] = arena::summarize(experiment, rows);
  const auto schedule = experiment.schedule();
  const auto not_won = std::find_if(
      rows.begin(), rows.end(), [](const auto& entry) { return entry.second.result() != "win"; });
  if (not_won != rows.end() &&
      !experiment.configurations[schedule[not_won->first].configuration].learns())
    text += fmt::format("To repeat the first game not won: {}\n",
                        experiment.command(schedule[not_won->first]));
  std::size_t episodes = 0;
  for (const auto& entry : rows) episodes += entry.second.episodes.size();
  if (episodes > 0)
    text += fmt::format("The games gave {}.\n", support::counted(episodes, "episode"));
  json.set("episodes", episodes);
  if (!out.empty()) {
    arena::Results{json, csv}.write(out);
    text += fmt::format("Every game, with its command, is in {}\n", (out / "results.csv").string());
  }
  return {std::move(json), text};
}

arena::Running running_of(const Options& options) {
  arena::Running running{options.jobs, options.out,
                         support::parse_named<arena::KeptTraces>(options.kept_traces),
                         options.part.at(0), options.part.at(1)};
  if (running.traces != arena::KeptTraces::none && options.out.empty())
    throw InputError("--traces needs --out, to say where they go");
  if (running.part > running.parts) throw InputError("--part takes K/N, with K from 1 to N");
  return running;
}

arena::Rows play_games(arena::Tournament& tournament, const Options& options) {
  const Progress progress;
  auto running = running_of(options);
  running.on_row = [&](const arena::Pairing& game, const arena::Row& row, int done, int total) {
    progress.show(done, total, fmt::format("{} of {} games", done, total));
    if (progress.visible() && row.report) return;
    const auto fixture = row.seated(game).fixture;
    std::cerr << fmt::format(
        "[{}/{}] {} against {}, slot {}, seed {}: {}\n", done, total, fixture.map,
        fixture.lineup().enemies(), fixture.slots[0], fixture.seed,
        row.report ? fmt::format("{} at cycle {}", row.result(), (*row.report)["cycles"].integer())
                   : *row.error);
  };
  return tournament.run(running);
}

Outcome list_jobs(arena::Tournament& games, const Options& options) {
  const auto out = std::filesystem::absolute(options.out);
  const bool installed =
      arena::known_engines().get(games.manifest().experiment.engine)->require_installed != nullptr;
  std::string engine;
  for (const auto& [option, path] :
       {std::pair{"stratagus", options.stratagus}, {"wargus-data", options.wargus_data}}) {
    if (installed && !path.empty())
      engine +=
          fmt::format(" --{} {}", option, support::shell_word(std::filesystem::absolute(path)));
  }
  if (options.allow_exec)
    engine += fmt::format(" --allow-exec --exec-timeout {}", options.exec_timeout);
  auto jobs = jobs_for("experiment " + support::shell_word(arena::Journal::manifest_in(out)),
                       " --traces " + options.kept_traces + engine, options);
  games.open(out);
  return jobs;
}

/// It needs neither the engine nor the cases, only the folder.
Outcome merge(const arena::Experiment& given, const Path& out) {
  const auto manifest = arena::Manifest::read(arena::Journal::manifest_in(out));
  // Paths differ between machines, so only the shape is compared.
  const auto shape = [](const arena::Experiment& one) {
    return std::tuple(one.engine, one.maps.size(), one.opponents.size(), one.configurations.size(),
                      one.games, one.seed);
  };
  if (shape(given) != shape(manifest.experiment))
    throw InputError("{}: this folder holds a run of another experiment", out.string());
  const auto rows = arena::Journal(out, manifest).read();
  const auto total = manifest.experiment.schedule().size();
  if (rows.size() < total) {
    throw InputError(
        "{}: {} of {} games are missing; copy the other machines' files into games/, or play them "
        "by leaving out --merge",
        out.string(), total - rows.size(), total);
  }
  return report(manifest.experiment, rows, out);
}

arena::Experiment experiment_of(const Options& options, const arena::Venue& venue) {
  const auto if_given = [](const std::string& path) {
    return path.empty() ? std::nullopt : std::optional(path);
  };
  arena::Experiment experiment{options.engine,
                               if_given(options.rules),
                               options.maps,
                               options.opponents,
                               options.games,
                               options.seed,
                               options.slots,
                               options.difficulty,
                               game::Cycle(options.max_cycles),
                               {{.name = options.player,
                                 .player = options.player,
                                 .case_base = if_given(options.case_base),
                                 .config = support::to_json(venue.config)}}};
  experiment.resources = options.starting_stock();
  if (options.fog) experiment.fog = true;
  experiment.seats = options.seats;
  experiment.teams = if_given(options.teams);
  if (options.learn) experiment.configurations[0].learn = true;
  experiment.exec_folder = if_given(options.exec_folder);
  experiment.anchor(std::filesystem::current_path());
  return experiment;
}

}  // namespace

Outcome tournament(const Options& options) {
  const auto venue = options.venue();
  const auto experiment = experiment_of(options, venue);
  arena::Tournament games({.experiment = experiment}, venue);
  return report(experiment, play_games(games, options), options.out);
}

Outcome league(const Options& options) {
  const auto venue = options.venue();
  arena::League games(experiment_of(options, venue));
  const Progress progress;
  games.run(venue, running_of(options), [&](int done) {
    progress.show(done, games.total(), fmt::format("{} of {} games", done, games.total()));
  });
  return {games.standings(), games.text()};
}

Outcome experiment(const Options& options) {
  if (!options.rules.empty() || !options.config.empty())
    throw InputError("an experiment takes its rules and configurations from its file");
  auto given = arena::Manifest::read(options.source);
  for (auto& configuration : given.experiment.configurations) {
    if (!options.no_rehearsal || options.merge) break;
    auto settings = configuration.settings();
    settings.rehearsal.enabled = false;
    configuration.config = support::to_json(settings);
  }
  if (options.fog) given.experiment.fog = true;
  if (!options.exec_folder.empty())
    given.experiment.exec_folder = std::filesystem::absolute(options.exec_folder);
  if (options.orders_a_minute) given.experiment.orders_a_minute = options.orders_a_minute;
  if (options.merge) return merge(given.experiment, options.out);
  arena::Tournament games(given, options.venue());
  if (options.split) return list_jobs(games, options);
  const auto rows = play_games(games, options);
  if (options.part.at(1) == 1) return report(given.experiment, rows, options.out);
  return part_played(options);
}

}  // namespace jalad::cli
