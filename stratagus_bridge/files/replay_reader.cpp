#include "stratagus_bridge/files/replay_reader.h"

#include <algorithm>

#include "stratagus_bridge/files/lua_data.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/fields.h"

namespace jalad::wargus_files {
namespace {

using support::from_json;
using support::InputError;
using support::Json;
using support::Path;

/// An entry as it is written, where -1 stands for none.
struct EntryRecord {
  std::optional<game::Cycle> cycle;
  int unit = -1;
  std::string unit_type;
  std::string action;
  int flush = 0;
  game::Tile tile{-1, -1};
  int target = -1;
  std::string value;
  int number = -1;
  std::optional<std::int64_t> seed;

  void fields(auto&& visit) {
    visit("GameCycle", cycle);
    visit("UnitNumber", unit);
    visit("UnitIdent", unit_type);
    visit("Action", action);
    visit("Flush", flush);
    visit("PosX", tile.x);
    visit("PosY", tile.y);
    visit("DestUnitNumber", target);
    visit("Value", value);
    visit("Num", number);
    visit("SyncRandSeed", seed);
  }
};

LogEntry read_entry(const Json& table) {
  const auto record = from_json<EntryRecord>(table);
  if (!record.cycle || !record.seed || record.action.empty())
    throw InputError("an entry needs GameCycle, Action and SyncRandSeed");
  const auto given = [](int number) { return number == -1 ? std::nullopt : std::optional(number); };
  return {*record.cycle,
          record.action,
          given(record.unit),
          record.unit_type,
          record.flush != 0,
          record.tile == game::Tile{-1, -1} ? std::nullopt : std::optional(record.tile),
          given(record.target),
          record.value,
          given(record.number),
          static_cast<std::uint32_t>(*record.seed)};
}

LogHeader read_header(const Json& table) {
  LogHeader header;
  const auto version = from_json<std::vector<int>>(table["Engine"]);
  if (version.size() != 3) throw InputError("Engine must be three numbers");
  if (version[0] != header.engine[0] || version[1] != header.engine[1]) {
    throw InputError(
        "this log is from Stratagus {}.{}.{}; a log plays only on the version that made it, and "
        "Jalad supports 3.3",
        version[0], version[1], version[2]);
  }
  header.engine[2] = version[2];
  header.map_path = table["MapPath"].string();
  if (const auto* name = table.find("Map")) header.map = name->string();
  header.local_player = from_json<int>(table["LocalPlayer"]);
  header.players = from_json<std::vector<LogPlayer>>(table["Players"]);
  if (header.players.size() != game::neutral_slot + 1)
    throw InputError("Players must list {} slots", game::neutral_slot + 1);
  if (header.local_player < 0 || header.local_player >= game::neutral_slot)
    throw InputError("LocalPlayer must be from 0 to {}", game::neutral_slot - 1);
  for (const auto& [key, value] : table.members()) {
    if (key != "LocalPlayer" && std::holds_alternative<std::int64_t>(value.value()))
      header.settings.emplace_back(key, from_json<int>(value));
  }
  return header;
}

void take(const DataCall& call, Replay& replay) {
  const char* expected = replay.header.players.empty() ? "ReplayLog" : "Log";
  if (call.name != expected) throw InputError("expected {}, not {}", expected, call.name);
  if (replay.header.players.empty()) {
    replay.header = read_header(call.table);
    return;
  }
  auto entry = read_entry(call.table);
  if (entry.cycle < (replay.entries.empty() ? game::Cycle() : replay.entries.back().cycle))
    throw InputError("cycle {} is earlier than the one before it", entry.cycle.count());
  replay.entries.push_back(std::move(entry));
}

/// Takes off a last line that is only the beginning of an entry, as a crash leaves it.
bool drop_torn_entry(std::string& text) {
  text.erase(text.find_last_not_of(std::string_view(" \t\n\0", 4)) + 1);
  const auto start = text.rfind('\n') + 1;
  const auto line = std::string_view(text).substr(start);
  const bool torn = !line.empty() && std::string_view("Log(").starts_with(line.substr(0, 4)) &&
                    !(line.ends_with(')') && line.find("SyncRandSeed") != std::string::npos);
  if (torn) text.erase(start);
  return torn;
}

}  // namespace

Replay read_replay(const Path& file) {
  auto text = support::read_text(file);
  if (text.find("ReplayLog") == std::string::npos) {
    throw InputError("{}: not a Wargus replay; 'jalad wargus check' says where those are kept",
                     file.string());
  }
  Replay replay{file};
  replay.cut_off = drop_torn_entry(text);
  read_data_calls(text, file.string(), [&](const DataCall& call) {
    try {
      take(call, replay);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.string(), call.line, error.what());
    }
  });
  if (replay.header.players.empty()) throw InputError("{}: the log has no header", file.string());
  return replay;
}

Path find_map(const Replay& replay, const Path& wargus_data) {
  auto written = replay.header.map_path;
  std::replace(written.begin(), written.end(), '\\', '/');
  const Path named = written;
  const auto beside = std::filesystem::absolute(replay.file).parent_path();
  // The last finds a map by its name alone, among the bundled ones and in the data folder.
  for (const Path& place :
       {beside / named, beside / named.filename(), wargus_data / named, named.filename()}) {
    try {
      return find_map(place.string(), wargus_data);
    } catch (const InputError&) {
      continue;
    }
  }
  throw InputError(
      "{}: its map, {}, is neither beside it nor in the data folder; copy the map's .smp and .sms "
      "files beside the log",
      replay.file.string(), written);
}

}  // namespace jalad::wargus_files
