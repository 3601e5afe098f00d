// The workspace's tournaments and leagues.

#include "arena/experiments/journal.h"
#include "arena/experiments/statistics.h"
#include "ide/route_parts.h"

namespace jalad::ide {
namespace {

bool is_manifest(const Path& file) {
  return file == arena::Journal::manifest_in(file.parent_path());
}

Json list_runs(Studio& studio, const Request& /*request*/) {
  const auto& workspace = studio.workspace;
  std::map<std::string, std::int64_t> begun;
  for (const Path manifest : workspace.files(is_manifest)) {
    if (manifest.has_parent_path())
      begun.emplace(reports::whole_run(manifest.parent_path(), within(workspace)),
                    modified_at(workspace.path(manifest)));
  }
  Json::Array runs;
  for (const auto& [folder, time] : begun) {
    try {
      runs.push_back(reports::StoredRun(folder, within(workspace)).about);
    } catch (const std::runtime_error& error) {
      runs.push_back(Json::object({{"error", workspace.shortened(error.what())}}));
    }
    runs.back().set("folder", folder).set("begun", time);
  }
  return Json::object({{"runs", std::move(runs)}, {"trainings", studio.jobs.trainings()}});
}

Json open_run(Studio& studio, const Request& request) {
  reports::StoredRun run(request.text("folder"), within(studio.workspace));
  return run.about.set("folder", request.text("folder")).set("games", std::move(run.games));
}

/// Pairs the games that have the same map, opponent, slot and seed, and in leagues the same player.
Json compare_runs(Studio& studio, const Request& request) {
  const reports::StoredRun run(request.text("folder"), within(studio.workspace));
  const reports::StoredRun baseline(request.text("baseline"), within(studio.workspace));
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

reports::StoredRun::Locate within(const Workspace& workspace) {
  return [&workspace](const Path& name) { return workspace.path(name); };
}

std::optional<std::string> run_of(const Workspace& workspace, const std::string& trace) {
  const auto folder = Path(trace).parent_path();
  if (folder.empty() || !reports::has_manifest(workspace.folder() / folder)) return std::nullopt;
  return reports::whole_run(folder, within(workspace));
}

Routes run_routes() {
  return {{"runs", list_runs}, {"runs/open", open_run}, {"runs/compare", compare_runs}};
}

}  // namespace jalad::ide
