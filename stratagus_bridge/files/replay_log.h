#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "game/engine.h"

namespace jalad::wargus_files {

/// One `Log({...})` line of a native replay.
struct LogEntry {
  game::Cycle cycle{};
  std::string action;
  std::optional<int> unit;  ///< The engine's number for the actor.
  std::string unit_type;
  bool flush = true;
  std::optional<game::Tile> tile;
  std::optional<int> target;
  std::string value;
  std::optional<int> number;
  std::uint32_t seed = 0;  ///< The entry runs only if this is the engine's random seed.

  bool operator==(const LogEntry&) const = default;
};

/// The engine's numbers for who plays a slot.
enum class SlotType { neutral = 2, nobody = 3, computer = 4, person = 5 };

struct LogPlayer {
  std::string name = "Neutral";
  int color = 0;
  std::string script = "ai-passive";
  int race = -1;  ///< As the map has it.
  int team = -1;
  SlotType type = SlotType::nobody;

  bool operator==(const LogPlayer&) const = default;
  void fields(auto&& visit) {
    visit("Name", name);
    visit("PlayerColor", color);
    visit("AIScript", script);
    visit("Race", race);
    visit("Team", team);
    visit("Type", type);
  }
};

/// The `ReplayLog({...})` call that begins a log.
struct LogHeader {
  std::string map;
  std::string map_path;  ///< The engine looks for a relative one in its data folder.
  int local_player = 0;
  std::vector<LogPlayer> players;                     ///< One for each of the engine's slots.
  std::vector<std::pair<std::string, int>> settings;  ///< Such as Difficulty.
  std::array<int, 3> engine{3, 3, 2};

  bool operator==(const LogHeader&) const = default;
  /// Without one of that name, -1, which leaves it to the map.
  [[nodiscard]] int setting(std::string_view name) const;
  void set(const std::string& name, int value);
  [[nodiscard]] bool fog() const;
  void set_fog(bool on);
};

LogHeader replay_header(const game::Setup& setup, const std::string& map_path);

/// The lines around the copies of AI scripts with which a log can begin. Only Wargus runs those.
constexpr std::string_view scripts_begin = "-- The AI scripts that played this game.";
constexpr std::string_view scripts_end = "-- The end of the AI scripts.";

/// These two end with a line end.
std::string to_lua(const LogHeader& header);
std::string to_lua(const LogEntry& entry);

/// A Lua string literal.
std::string lua_string(std::string_view text);

/// An entry that has the engine run Lua.
LogEntry lua_entry(game::Cycle cycle, const std::string& lua, std::uint32_t seed);
/// The only Lua that Jalad leaves in a log: to set the seed, and in scenarios, to kill a unit.
std::string lua_to_set_seed(std::uint32_t seed);
std::string lua_to_kill(int unit);
/// Whether an entry is exactly what lua_entry() makes of the two above.
bool is_own_lua(const LogEntry& entry);

/// What follows the word "goal" in a line that was typed or said, if it begins with that.
std::optional<std::string> mark_in(const LogEntry& entry);

}  // namespace jalad::wargus_files
