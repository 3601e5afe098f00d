#include "arena/reports/stored_run.h"

#include "arena/experiments/league.h"
#include "arena/experiments/results.h"

namespace jalad::reports {
namespace {

using support::Json;
using support::Path;

/// Adds the `casebase` that a configuration played with and its `casebase_hash`, if it has them.
void name_cases(Json& game, const arena::Manifest& manifest, const std::string& name) {
  for (const auto& one : manifest.experiment.configurations) {
    if (one.name != name) continue;
    if (one.player.starts_with(arena::case_base_prefix)) {
      game.set("casebase",
               Path(one.player.substr(arena::case_base_prefix.size())).filename().string());
    } else if (one.player == arena::agent_name) {
      game.set("casebase", Path(one.case_base.value_or("bundled")).filename().string());
    }
  }
  for (const auto& [of, value] : manifest.fingerprints) {
    if (of == "hash of the cases of " + name) game.set("casebase_hash", value);
  }
}

}  // namespace

bool has_manifest(const Path& folder) {
  return std::filesystem::exists(arena::Journal::manifest_in(folder));
}

bool is_run(const Path& folder) {
  return has_manifest(folder) || has_manifest(arena::League::round_folder(folder, 0));
}

Path whole_run(const Path& folder, const StoredRun::Locate& locate) {
  const auto above = folder.parent_path();
  return folder.filename().string().starts_with("round-") && !above.empty() &&
                 has_manifest(arena::League::round_folder(locate(above), 0))
             ? above
             : folder;
}

Json standings_of(const Json& results) {
  auto members = results.members();
  std::erase_if(members, [](const Json::Member& member) {
    return member.first == "rows" || member.first == "configurations";
  });
  return members;
}

StoredRun::StoredRun(const Path& folder, const Locate& locate) {
  using arena::League;
  if (has_manifest(locate(folder))) {
    add(folder, locate);
    return;
  }
  for (std::size_t i = 0; has_manifest(locate(League::round_folder(folder, i))); ++i)
    add(League::round_folder(folder, i), locate);
  if (about.is_null()) throw support::InputError("there is no run called '{}'", folder.string());
  const auto league = League::read(locate(folder));
  about = Json::object({{"kind", "league"},
                        {"engine", about["engine"]},
                        {"total", league.total()},
                        {"league", league.standings()}});
}

void StoredRun::add(const Path& folder, const Locate& locate) {
  using arena::Journal;
  static_cast<void>(locate(folder / "games"));
  const auto manifest = arena::Manifest::read(locate(Journal::manifest_in(folder)));
  const auto& experiment = manifest.experiment;
  const auto results = arena::summarize(experiment, Journal(locate(folder), manifest).read()).json;
  for (const auto& row : results["rows"].array()) {
    auto& game = games.emplace_back(Json::object({{"player", row["configuration"]}}));
    for (const char* key : {"map", "opponent", "slot", "seed", "result", "cycles", "error"}) {
      if (const auto* value = row.find(key)) game.set(key, *value);
    }
    name_cases(game, manifest, row["configuration"].string());
    const auto* trace = row.find("trace");
    if (const auto name = trace != nullptr ? folder / Path(trace->string()).filename() : "";
        !name.empty() && std::filesystem::exists(locate(name)))
      game.set("trace", name.string());
  }
  configurations = results["configurations"];
  about = Json::object(
      {{"kind", "tournament"},
       {"engine", experiment.engine},
       {"casebase", Path(experiment.configurations[0].case_base.value_or("")).filename().string()},
       {"total", experiment.schedule().size()},
       {"standings", standings_of(results)}});
}

exports::RunEntry RunFinder::find(const Path& file) {
  const auto trace = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
  if (!has_manifest(trace.parent_path())) return {};
  const auto folder = whole_run(trace.parent_path());
  const auto [run, fresh] = runs_.try_emplace(folder);
  auto& entries = run->second;
  if (!fresh) return entries[trace];
  try {
    const auto games = StoredRun(folder).games;
    for (const auto& game : games) {
      const auto text = [&](const char* key) {
        const auto* value = game.find(key);
        return value != nullptr ? std::optional(value->string()) : std::nullopt;
      };
      if (const auto kept = text("trace"))
        entries[*kept] = {folder, text("player"), text("casebase"), text("casebase_hash")};
    }
    if (entries.size() < games.size()) {
      warn_(
          fmt::format("{}: only {} of its {} games have traces, so take win rates from its "
                      "results.csv, and not from these tables",
                      folder.string(), entries.size(), games.size()));
    }
  } catch (const support::InputError& error) {
    warn_(fmt::format("{}; its games are exported as of no run", error.what()));
  }
  return entries[trace];
}

}  // namespace jalad::reports
