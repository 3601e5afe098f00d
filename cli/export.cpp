#include <cerrno>
#include <fstream>

#include "analysis/exports/csv_tables.h"
#include "analysis/exports/data_set.h"
#include "analysis/exports/game_report.h"
#include "analysis/exports/html_page.h"
#include "analysis/exports/perfetto.h"
#include "analysis/exports/tree_pictures.h"
#include "arena/reports/run_report.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "cli/traces_in.h"
#include "support/counted.h"
#include "support/draft.h"
#include "support/fields.h"
#include "support/input_guard.h"
#include "traces/folders.h"
#include "traces/reader.h"

namespace jalad::cli {
namespace {

using support::InputError;
using support::Json;
using support::Path;

Outcome export_tree(const Options& options, const std::vector<Path>& files,
                    behaviors::Vocabulary vocabulary) {
  if (files.size() != 1) throw InputError("a goal tree is of one game; name one trace");
  diagnosis::Abstractor game(vocabulary);
  stream_trace(files[0], vocabulary, game);
  const auto& trace = game.trace();
  if (trace.tree.root() == nullptr)
    throw InputError("{}: it has no goal tree, as the agent did not play it", files[0].string());
  const auto cycle = options.cycle ? std::clamp(game::Cycle(*options.cycle), trace.start,
                                                trace.end - game::Cycle(1))
                                   : trace.zenith;
  support::write_file(
      options.out,
      (options.format == "dot" ? exports::tree_as_dot : exports::tree_as_svg)(trace.tree, cycle));
  return {Json::object({{"out", options.out}, {"games", 1}, {"cycle", cycle.count()}}),
          fmt::format("Wrote the goal tree at cycle {} to {}\n", cycle.count(), options.out)};
}

/// One trace gives the report on a game, and anything else that on a run.
Outcome export_report(const Options& options, const diagnosis::Catalog& catalog,
                      behaviors::Vocabulary vocabulary) {
  const exports::HtmlPage page;
  const std::vector<Path> paths(options.arguments.begin(), options.arguments.end());
  support::claim_output(options.out);
  Json figures;
  Reading reading;
  if (paths.size() == 1 && !std::filesystem::is_directory(paths[0])) {
    exports::GameDigest digest(catalog, vocabulary);
    reading = read_each(options, [&](const Path& file) { stream_trace(file, vocabulary, digest); });
    figures = exports::game_report(digest);
    if (const auto cases = reports::RunFinder().find(paths[0]).case_base)
      figures.set("casebase", *cases);
  } else {
    reports::RunReport report(catalog, vocabulary);
    report.add_paths(paths);
    const Progress progress;
    figures = report.finish(options.jobs, [&](int done, int total) {
      progress.show(done, total, fmt::format("{} of {} traces", done, total));
    });
    reading = {static_cast<int>(figures["games"].array().size()),
               support::from_json<std::vector<std::string>>(figures["errors"])};
  }
  auto name = reports::name_of_path(paths[0]);
  if (paths.size() > 1) name += fmt::format(" and {} more", paths.size() - 1);
  support::write_file(options.out, page.of(std::move(figures), name, vocabulary.rules()));
  return reading.reported({Json::object({{"out", options.out}, {"games", reading.read}}),
                           fmt::format("Wrote the report on {} to {}\n",
                                       support::counted(reading.read, "game"), options.out)});
}

}  // namespace

Outcome export_games(const Options& options) {
  const auto rules = options.load_rules();
  const auto vocabulary = options.vocabulary(rules);
  const auto catalog = options.catalog(vocabulary);
  const bool tree = options.format == "dot" || options.format == "svg";
  if (options.cycle && !tree) throw InputError("--cycle is for the goal tree, as dot or svg");
  if (options.format == "html") return export_report(options, catalog, vocabulary);
  const auto files = traces::find_games({options.arguments.begin(), options.arguments.end()});
  for (const auto& file : files) support::note_input(file);
  support::claim_output(options.out);  // A data set is changed in place, without a draft.
  if (tree) return export_tree(options, files, vocabulary);

  const exports::TableOptions tables{catalog, vocabulary, game::Cycle(options.sample_period)};
  reports::RunFinder runs(warn);
  int added = 0;
  Reading reading;
  if (options.format == "sqlite") {
    exports::DataSet data(options.out);
    reading = read_each(options, [&](const Path& file) {
      added += data.add(file, tables, runs.find(file)) ? 1 : 0;
    });
    if (const int outdated = data.outdated(); outdated > 0) {
      warn(
          fmt::format("{}: the newer tables and columns lack {} that an earlier Jalad exported; "
                      "export the traces again to add them",
                      options.out, support::counted(outdated, "game")));
    }
  } else if (options.format == "csv") {
    exports::CsvTables data(options.out);
    reading =
        read_each(options, [&](const Path& file) { data.add(file, tables, runs.find(file)); });
    data.finish();
  } else {
    support::Draft draft(options.out);
    std::ofstream out(draft.path());
    if (!out) draft.fail(errno);
    exports::Perfetto data(out);
    reading = read_each(options, [&](const Path& file) {
      auto words = vocabulary;
      diagnosis::Detector game(catalog, words);
      stream_trace(file, words, game);
      data.add(game, file.filename());
      if (!out) draft.fail(errno);
    });
    data.finish();
    if (!out.flush()) draft.fail(errno);
    draft.finish();
  }
  if (options.format != "sqlite") added = reading.read;
  const int known = reading.read - added;
  return reading.reported(
      {Json::object({{"out", options.out}, {"games", added}, {"skipped", known}}),
       fmt::format("Exported {} to {}{}\n", support::counted(added, "game"), options.out,
                   known > 0 ? fmt::format(", which already had {} more", known) : "")});
}

}  // namespace jalad::cli
