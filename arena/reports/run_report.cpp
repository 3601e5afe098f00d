#include "arena/reports/run_report.h"

#include "arena/reports/win_rates.h"
#include "support/fields.h"
#include "support/file_names.h"
#include "support/parallel.h"
#include "traces/folders.h"
#include "traces/reader.h"

namespace jalad::reports {
namespace {

using support::InputError;
using support::Json;
using support::Path;

/// So many traces are read before they are summed up, in their order.
constexpr std::size_t traces_at_once = 32;

/// As a run would list the game.
Json row_of(const exports::GameDigest& digest) {
  const auto& header = digest.trace().header;
  const auto& ending = digest.trace().ending;
  std::vector<std::string> enemies;
  for (const auto& player : header.players) {
    if (exports::side_of(header, player) == exports::Side::enemy) enemies.push_back(player.player);
  }
  auto row = Json::object(
      {{"player", header.players[0].player},
       {"engine", header.engine},
       {"map", header.map},
       {"opponent", support::join(enemies, " + ")},
       {"slot", header.slot()},
       {"seed", header.seed},
       {"result", ending && ending->result ? support::to_json(ending->result) : "error"},
       {"cycles", digest.last_cycle().count()}});
  if (!ending || ending->error) row.set("error", ending ? *ending->error : "the trace has no end");
  return row;
}

}  // namespace

std::string name_of_path(const Path& path) {
  return (std::filesystem::absolute(path) / "").lexically_normal().parent_path().filename();
}

struct RunReport::Reading {
  Json row;
  std::optional<exports::GameOutline> outline;  ///< Of a game that was finished.
  exports::Grounds grounds;
  std::optional<std::string> error;
};

void RunReport::add_run(const Path& folder, const StoredRun::Locate& locate) {
  StoredRun run(folder, locate);
  if (!seen_.insert(std::filesystem::canonical(locate(folder))).second) return;
  const auto name = name_of_path(folder);
  for (auto& row : run.games) {
    Path trace;
    if (const auto* kept = row.find("trace")) {
      trace = locate(kept->string());
      // It may have come already, with a round of a league.
      if (!seen_.insert(std::filesystem::canonical(trace)).second) continue;
    }
    games_.push_back({row.set("run", name), trace, row["player"].string()});
  }
  runs_.push_back(win_rates_of(run).set("name", name));
}

void RunReport::add_trace(const Path& trace, bool named) {
  if (seen_.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(trace))).second)
    games_.push_back({.trace = trace, .named = named});
}

void RunReport::add_folder(const Path& folder) {
  namespace fs = std::filesystem;
  std::vector<Path> entries(
      fs::directory_iterator(folder, fs::directory_options::skip_permission_denied), {});
  std::ranges::sort(entries);
  for (const auto& entry : entries) {
    // As for other exports, no link to a folder is followed. Hidden ones hold the IDE's trash.
    if (!fs::is_directory(entry)) {
      if (traces::is_trace(entry) && !support::is_draft(entry)) add_trace(entry, false);
    } else if (!fs::is_symlink(entry) && !entry.filename().string().starts_with('.')) {
      try {
        is_run(entry) ? add_run(entry) : add_folder(entry);
      } catch (const support::OutputError&) {
        throw;
      } catch (const InputError& error) {
        errors_.emplace_back(error.what());
      }
    }
  }
}

void RunReport::add_paths(const std::vector<Path>& paths) {
  // Folders first, so that a trace that is also named is known as its run's.
  for (const auto& path : paths) {
    if (!std::filesystem::is_directory(path)) continue;
    const auto before = seen_.size() + errors_.size();
    is_run(path) ? add_run(path) : add_folder(path);
    // It says what is wrong with a folder that has no traces.
    if (!is_run(path) && seen_.size() + errors_.size() == before)
      static_cast<void>(traces::find_games({path}));
  }
  for (const auto& path : paths) {
    if (!std::filesystem::is_directory(path)) add_trace(path, true);
  }
}

RunReport::Reading RunReport::read(const Path& trace) const {
  Reading reading;
  try {
    auto words = vocabulary_;
    exports::GameDigest digest(catalog_, words);
    stream_trace(trace, words, digest);
    reading.row = row_of(digest);
    if (!digest.opening().terrain || reading.row["result"] == "error") return reading;
    reading.outline.emplace(digest);
    reading.grounds = exports::Grounds(digest);
  } catch (const support::OutputError&) {
    throw;
  } catch (const InputError& error) {
    reading.error = exports::naming_file(error.what(), trace);
  }
  return reading;
}

void RunReport::take(Game& game, const Reading& reading) {
  if (reading.error) {
    if (game.named) throw InputError("{}", *reading.error);
    errors_.push_back(*reading.error);
    if (!game.row.is_null()) game.row.set("trace", {});
    return;
  }
  if (game.row.is_null()) {
    game.row = reading.row;
    game.cohort = game.row["player"].string();
    if (has_manifest(std::filesystem::absolute(game.trace).parent_path())) {
      ++picked_;
    } else {
      loose_.push_back(game.row);
    }
  } else if (runs_.size() > 1) {
    game.cohort = game.row["run"].string() + ": " + game.cohort;
  }
  game.row.set("trace", game.trace.filename().string());
  const auto& outline = reading.outline;
  if (!outline) return;
  everyone_.add(*outline);
  cohorts_[game.cohort].add(*outline);
  grounds_.add(reading.grounds);
  if (!outline->plans.empty()) game.row.set("opening", outline->plans[0]);
  if (outline->result != game::Result::win && !outline->diagnosis.blamed.empty())
    game.row.set("blamed", outline->diagnosis.blamed[0].behavior);
}

Json RunReport::finish(int threads, const std::function<void(int, int)>& progress) {
  std::vector<Game*> traced;
  for (auto& game : games_) {
    if (!game.trace.empty()) traced.push_back(&game);
  }
  for (std::size_t first = 0; first < traced.size(); first += traces_at_once) {
    if (progress) progress(static_cast<int>(first), static_cast<int>(traced.size()));
    std::vector<Reading> readings(std::min(traces_at_once, traced.size() - first));
    support::in_parallel(readings.size(), threads,
                         [&](std::size_t i) { readings[i] = read(traced[first + i]->trace); });
    for (std::size_t i = 0; i < readings.size(); ++i) take(*traced[first + i], readings[i]);
  }

  Json::Array rows;
  for (const auto& game : games_) {
    if (!game.row.is_null()) rows.push_back(game.row);
  }
  if (rows.empty() && runs_.empty())
    throw InputError("no trace could be read:\n  {}", support::join(errors_, "\n  "));
  auto runs = runs_;
  if (!loose_.empty()) runs.push_back(win_rates_of(loose_).set("name", "the other traces"));
  Json::Array cohorts;
  if (cohorts_.size() > 1) cohorts.push_back(everyone_.json(""));
  for (const auto& [name, cohort] : cohorts_) cohorts.push_back(cohort.json(name));
  return Json::object({{"kind", "run"},
                       {"runs", std::move(runs)},
                       {"games", std::move(rows)},
                       {"picked", picked_},
                       {"cohorts", std::move(cohorts)},
                       {"grounds", grounds_.json()},
                       {"errors", support::to_json(errors_)}});
}

}  // namespace jalad::reports
