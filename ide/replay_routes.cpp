// Files that come from outside the workspace, and the demonstrations that replays become.

#include <fstream>

#include "arena/teaching/importing.h"
#include "ide/route_parts.h"
#include "learning/learn.h"
#include "stratagus_bridge/discovery.h"
#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_reader.h"
#include "support/file_names.h"
#include "traces/folders.h"
#include "traces/writer.h"

namespace jalad::ide {
namespace {

using support::InputError;

/// A map can have Lua files beside it.
bool is_addable(const Path& file, bool with_a_map) {
  const auto format = support::format_of(file);
  return traces::is_replay(file) || traces::is_trace(file) || is_case_base(file) ||
         wargus_files::is_map(file) || format == ".sms" || (with_a_map && format == ".lua");
}

/// They keep their names, by which a log finds its map and a map its parts. So they all go to the
/// first folder in which none would replace another file.
Json add_files(Studio& studio, const Request& request) {
  std::map<std::string, std::string> files;
  const auto given = request.get<Json>("files");
  const bool with_a_map = std::ranges::any_of(
      given.array(), [](const Json& file) { return wargus_files::is_map(file["name"].string()); });
  for (const auto& file : given.array()) {
    const auto& name = file["name"].string();
    if (Path(name).filename() != name || name.starts_with('.') || !is_addable(name, with_a_map))
      throw InputError(
          "{} is not a replay (.log), saved game (.sav), map (.smp with its .sms, or .pud), trace "
          "(.jsonl), case base (.db) or text of behaviors (.jalad)",
          name);
    files[name] = bytes_in(file["data"].string());
  }
  const std::scoped_lock lock(studio.editing);
  const auto clashes = [&](const Path& folder) {
    return std::ranges::any_of(files, [&](const auto& file) {
      const auto place = studio.workspace.path(folder / file.first);
      return std::filesystem::exists(place) &&
             (std::filesystem::file_size(place) != file.second.size() ||
              !std::equal(file.second.begin(), file.second.end(),
                          std::istreambuf_iterator<char>(std::ifstream(place).rdbuf())));
    });
  };
  Path folder = "added";
  for (int number = 2; clashes(folder); ++number) folder = fmt::format("added-{}", number);
  Json::Array added;
  Json::Array replays;
  for (const auto& [name, bytes] : files) {
    support::write_file(studio.workspace.path(folder / name), bytes);
    added.emplace_back((folder / name).string());
    if (traces::is_replay(name)) replays.push_back(added.back());
  }
  return Json::object({{"added", std::move(added)}, {"replays", std::move(replays)}});
}

std::string name_among_logs(const Path& log) {
  return log.lexically_relative(stratagus_bridge::log_folder());
}

Json list_logs(Studio& /*studio*/, const Request& /*request*/) {
  Json::Array logs;
  for (const auto& log : stratagus_bridge::find_logs())
    logs.push_back(Json::object({{"name", name_among_logs(log)}, {"modified", modified_at(log)}}));
  return Json::object(
      {{"folder", stratagus_bridge::log_folder().string()}, {"logs", std::move(logs)}});
}

/// A `replay` of the workspace, or a `log` in the engine's folder.
Path replay_in(const Studio& studio, const Request& request) {
  if (!request.has("log"))
    return studio.workspace.existing(request.text("replay"), traces::is_replay, "replay");
  for (const auto& log : stratagus_bridge::find_logs()) {
    if (name_among_logs(log) == request.text("log")) return log;
  }
  throw InputError("Wargus has no log called '{}'", request.text("log"));
}

/// Empty if the replay finds its own. Otherwise it may be elsewhere in the workspace.
std::string map_for(const Studio& studio, const Path& file) {
  const auto replay = wargus_files::read_replay(file);
  try {
    find_map(replay, studio.venue.stratagus.data);
  } catch (const InputError&) {
    for (const auto& map : studio.workspace.files(wargus_files::is_map)) {
      if (wargus_files::map_name(map) == wargus_files::map_name(replay.header.map_path))
        return studio.map(map);
    }
    throw;
  }
  return "";
}

Json import_replay(Studio& studio, const Request& request) {
  const auto file = replay_in(studio, request);
  try {
    stratagus_bridge::require_installed(studio.venue.stratagus);
  } catch (const InputError& error) {
    throw InputError("{} can only be played back on Stratagus, and {}", file.filename().string(),
                     error.what());
  }
  arena::ImportOptions options{.map = request.has("map") ? studio.map(request.text("map"))
                                                         : map_for(studio, file)};
  if (request.has("slot")) options.slot = request.number("slot", 0, game::neutral_slot - 1);
  const auto work = [&studio, file, options](const Jobs::Handle& job) {
    const auto imported = arena::import_replay(file, studio.venue.stratagus, studio.rules, options);
    if (job.stop.stop_requested()) throw support::Cancelled();
    const std::scoped_lock lock(studio.editing);
    const auto name = studio.workspace.free_name(fmt::format(
        "traces/{}.jsonl.zst", learning::valid_name(support::uncompressed(file).stem())));
    Origin::remove(studio.workspace, name);
    traces::write_trace(studio.workspace.path(name), imported.trace, studio.rules);
    auto remarks = imported.warnings;
    remarks.insert(remarks.begin(),
                   imported.inferred
                       ? fmt::format("{} orders were inferred", imported.orders)
                       : fmt::format("{} of its {} orders ran", imported.ran, imported.orders));
    if (imported.inexact) remarks.push_back("it is not exact: " + *imported.inexact);
    if (imported.cut_off) remarks.emplace_back("its last line was cut off, and is left out");
    job.report(Json::object({{"trace", name}, {"remarks", support::to_json(remarks)}}));
  };
  const auto about =
      Json::object({{"kind", "import"}, {"title", "Import of " + file.filename().string()}});
  return Json::object({{"job", studio.jobs.start(about, work)}});
}

}  // namespace

Routes replay_routes() {
  return {{"files/add", add_files}, {"replays/logs", list_logs}, {"replays/import", import_replay}};
}

}  // namespace jalad::ide
