#include "stratagus_bridge/files/replay_reader.h"

#include <algorithm>
#include <charconv>

#include "stratagus_bridge/files/lua_data.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/fields.h"

namespace jalad::wargus_files {
namespace {

using support::from_json;
using support::InputError;
using support::Json;
using support::Path;

/// Once unpacked. A saved game of the largest map has 6 MB besides its log.
constexpr std::size_t largest_log_file = std::size_t{64} << 20;

constexpr std::array<std::string_view, 11> known_settings{
    "MapId",    "NetGameType", "Resources", "NumUnits",     "Opponents", "Difficulty",
    "GameType", "FoV",         "RevealMap", "DefeatReveal", "Flags"};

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
  std::copy(version.begin(), version.end(), header.engine.begin());
  header.map_path = table["MapPath"].string();
  if (const auto* name = table.find("Map")) header.map = name->string();
  header.local_player = from_json<int>(table["LocalPlayer"]);
  header.players = from_json<std::vector<LogPlayer>>(table["Players"]);
  if (header.players.size() != game::neutral_slot + 1)
    throw InputError("Players must list {} slots", game::neutral_slot + 1);
  if (header.local_player < 0 || header.local_player >= game::neutral_slot)
    throw InputError("LocalPlayer must be from 0 to {}", game::neutral_slot - 1);
  for (const auto& [key, value] : table.members()) {
    // Before 3.3, one had another name, and there were others, which the engine now refuses.
    const auto name = key == "Resource" ? "Resources" : key;
    if (game::contains(known_settings, name) && std::holds_alternative<std::int64_t>(value.value()))
      header.set(name, from_json<int>(value));
  }
  return header;
}

/// `start` is where the game was last loaded.
void take(const DataCall& call, Replay& replay, game::Cycle& start) {
  const char* expected = replay.header.players.empty() ? "ReplayLog" : "Log";
  if (call.name != expected) throw InputError("expected {}, not {}", expected, call.name);
  if (replay.header.players.empty()) {
    replay.header = read_header(call.table);
    return;
  }
  auto entry = read_entry(call.table);
  if (entry.cycle < game::Cycle()) throw InputError("there is no cycle {}", entry.cycle.count());
  if (!replay.entries.empty() && entry.cycle < replay.entries.back().cycle - start) {
    start = replay.loads.emplace_back(replay.entries.back().cycle);
  }
  if (entry.cycle > longest_log - start)
    throw InputError("a log can last at most {} cycles", longest_log.count());
  if (replay.entries.size() == most_log_entries)
    throw InputError("a log can have at most {} entries", most_log_entries);
  entry.cycle += start;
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

/// Blanks the copies of AI scripts, so that errors name the right line.
void skip_scripts(std::string& text) {
  if (!text.starts_with(scripts_begin)) return;
  const auto end = text.find(fmt::format("\n{}\n", scripts_end));
  if (end == std::string::npos) return;
  const auto scripts = std::string_view(text).substr(0, end);
  text.replace(0, end, std::ranges::count(scripts, '\n'), '\n');
}

/// A saved game is a Lua program with its log in the middle. This blanks the lines before the log,
/// so that errors name the right line, and takes off those after it. It gives the game's cycle.
std::optional<game::Cycle> cut_to_log(std::string& text, const Path& file) {
  if (text.find("SavedGameInfo(") >= text.find("ReplayLog")) return std::nullopt;
  constexpr std::string_view cycle_line = "\nGameCycle = ";
  const auto begin = text.find("\nReplayLog(");
  const auto cycle_at = text.find(cycle_line);
  if (begin == std::string::npos || cycle_at >= begin)
    throw InputError("{}: this saved game has no {}; it may be cut short or damaged", file.string(),
                     begin == std::string::npos ? "log of its orders" : "GameCycle");
  int cycle = 0;
  std::from_chars(text.data() + cycle_at + cycle_line.size(), text.data() + text.size(), cycle);
  const auto end = text.find("\nGameSettings", begin);
  const auto before = std::string_view(text).substr(0, begin);
  text = std::string(std::count(before.begin(), before.end(), '\n'), '\n') +
         text.substr(begin, end - begin);
  return game::Cycle(std::clamp(cycle, 0, longest_log.count()));
}

}  // namespace

Replay read_replay(const Path& file) {
  auto text = support::read_text(file, largest_log_file);
  skip_scripts(text);
  const auto saved_at = cut_to_log(text, file);
  if (text.find("ReplayLog") == std::string::npos)
    throw InputError("{}: not a Wargus replay; 'jalad wargus check' says where those are kept",
                     file.string());
  Replay replay{file};
  game::Cycle start{};
  replay.cut_off = drop_torn_entry(text);
  read_data_calls(text, file.string(), [&](const DataCall& call) {
    try {
      take(call, replay, start);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.string(), call.line, error.what());
    }
  });
  if (replay.header.players.empty()) throw InputError("{}: the log has no header", file.string());
  if (!saved_at) return replay;
  // It was loaded and saved again, with no order in between.
  if (!replay.entries.empty() && start + *saved_at < replay.entries.back().cycle) {
    start = replay.loads.emplace_back(replay.entries.back().cycle);
  }
  replay.saved_at = start + *saved_at;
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
      "files beside the log, or give 'jalad import' --map",
      replay.file.string(), written);
}

}  // namespace jalad::wargus_files
