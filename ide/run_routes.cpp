// Tournaments and leagues as their folders hold them, whether the IDE or the command line ran them.

#include "arena/experiments/league.h"
#include "arena/experiments/results.h"
#include "arena/experiments/statistics.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

using arena::Journal;
using arena::League;
using support::InputError;

bool is_manifest(const Path& file) { return file == Journal::manifest_in(file.parent_path()); }

bool has_manifest(const Path& folder) {
  return std::filesystem::exists(Journal::manifest_in(folder));
}

/// The league that a tournament's folder is a round of, or else that folder.
std::string whole_run(const Workspace& workspace, const Path& folder) {
  const auto above = folder.parent_path();
  return folder.filename().string().starts_with("round-") && !above.empty() &&
                 has_manifest(League::round_folder(workspace.path(above), 0))
             ? above
             : folder;
}

struct StoredRun {
  StoredRun(const Workspace& workspace, const std::string& folder) {
    if (has_manifest(workspace.path(folder))) {
      add(workspace, folder);
      return;
    }
    for (std::size_t i = 0; has_manifest(workspace.path(League::round_folder(folder, i))); ++i)
      add(workspace, League::round_folder(folder, i));
    if (about.is_null()) throw InputError("the workspace has no run called '{}'", folder);
    const auto league = League::read(workspace.path(folder));
    about = Json::object({{"kind", "league"},
                          {"engine", about["engine"]},
                          {"total", league.total()},
                          {"league", league.standings()}});
  }

  void add(const Workspace& workspace, const Path& folder) {
    static_cast<void>(workspace.path(folder / "games"));
    const auto manifest = arena::Manifest::read(workspace.path(Journal::manifest_in(folder)));
    const auto& experiment = manifest.experiment;
    const auto results =
        arena::summarize(experiment, Journal(workspace.path(folder), manifest).read()).json;
    for (const auto& row : results["rows"].array()) {
      auto& game = games.emplace_back(Json::object({{"player", row["configuration"]}}));
      for (const char* key : {"map", "opponent", "slot", "seed", "result", "cycles", "error"}) {
        if (const auto* value = row.find(key)) game.set(key, *value);
      }
      const auto* trace = row.find("trace");
      if (const auto name = trace != nullptr ? folder / Path(trace->string()).filename() : "";
          !name.empty() && std::filesystem::exists(workspace.path(name)))
        game.set("trace", name.string());
    }
    about = Json::object(
        {{"kind", "tournament"},
         {"engine", experiment.engine},
         {"casebase",
          Path(experiment.configurations[0].case_base.value_or("")).filename().string()},
         {"total", experiment.schedule().size()},
         {"standings", standings_of(results)}});
  }

  Json about;
  Json::Array games;
};

Json list_runs(Studio& studio, const Request& /*request*/) {
  const auto& workspace = studio.workspace;
  std::map<std::string, std::int64_t> begun;
  for (const Path manifest : workspace.files(is_manifest)) {
    if (manifest.has_parent_path())
      begun.emplace(whole_run(workspace, manifest.parent_path()),
                    modified_at(workspace.path(manifest)));
  }
  Json::Array runs;
  for (const auto& [folder, time] : begun) {
    try {
      runs.push_back(StoredRun(workspace, folder).about);
    } catch (const std::runtime_error& error) {
      runs.push_back(Json::object({{"error", workspace.shortened(error.what())}}));
    }
    runs.back().set("folder", folder).set("begun", time);
  }
  return Json::object({{"runs", std::move(runs)}, {"trainings", studio.jobs.trainings()}});
}

Json open_run(Studio& studio, const Request& request) {
  StoredRun run(studio.workspace, request.text("folder"));
  return run.about.set("folder", request.text("folder")).set("games", std::move(run.games));
}

/// Pairs the games that have the same map, opponent, slot and seed, and in leagues the same player.
Json compare_runs(Studio& studio, const Request& request) {
  const StoredRun run(studio.workspace, request.text("folder"));
  const StoredRun baseline(studio.workspace, request.text("baseline"));
  const bool by_player = run.about["kind"] == "league" || baseline.about["kind"] == "league";
  const auto key_of = [&](const Json& game) {
    return Json(Json::Array{game["map"], game["opponent"], game["slot"], game["seed"],
                            by_player ? game["player"] : Json()})
        .dump();
  };
  std::map<std::string, const Json*> before;
  for (const auto& game : baseline.games) before.emplace(key_of(game), &game);
  int pairs = 0;
  int gained = 0;
  Json::Array changed;
  for (const auto& game : run.games) {
    const auto other = before.extract(key_of(game));
    if (!other) continue;
    ++pairs;
    const bool won = game["result"] == "win";
    if (won == ((*other.mapped())["result"] == "win")) continue;
    gained += won ? 1 : 0;
    changed.push_back(Json(game).set("other", *other.mapped()));
  }
  const int lost = static_cast<int>(changed.size()) - gained;
  return Json::object(
      {{"pairs", pairs},
       {"gained", gained},
       {"lost", lost},
       {"difference", support::to_json(arena::paired_difference(gained, lost, pairs))},
       {"baseline", baseline.about},
       {"changed", std::move(changed)}});
}

}  // namespace

Json standings_of(const Json& results) {
  auto members = results.members();
  std::erase_if(members, [](const Json::Member& member) {
    return member.first == "rows" || member.first == "configurations";
  });
  return members;
}

std::optional<std::string> run_of(const Workspace& workspace, const std::string& trace) {
  const auto folder = Path(trace).parent_path();
  if (folder.empty() || !has_manifest(workspace.folder() / folder)) return std::nullopt;
  return whole_run(workspace, folder);
}

Routes run_routes() {
  return {{"runs", list_runs}, {"runs/open", open_run}, {"runs/compare", compare_runs}};
}

}  // namespace jalad::ide
