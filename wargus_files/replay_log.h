#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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
};

/// The line, with its line end.
std::string to_lua(const LogEntry& entry);

/// The `ReplayLog({...})` call that begins the log of a game without fog. The engine looks for a
/// relative `map_path` in its data folder.
std::string replay_header(const game::Setup& setup, const std::string& map_path);

/// A Lua string literal.
std::string lua_string(std::string_view text);

}  // namespace jalad::wargus_files
