#pragma once

#include <string>

#include "stratagus_bridge/files/replay_log.h"

namespace jalad::stratagus_bridge {

/// The header of a game's log. It names each script by its absolute path, so that the log can be
/// imported from any folder.
wargus_files::LogHeader game_header(const game::Setup& setup, const std::string& map);

/// The AI scripts that a log's players name. The engine knows each by that player's name, so
/// scripts can give their AIs any names, even the same ones.
class AiScripts {
 public:
  /// Reads the files. Throws InputError if one cannot be read.
  explicit AiScripts(const wargus_files::LogHeader& header);

  /// For a session's settings, from which startup.lua loads them. It ends with a comma.
  [[nodiscard]] std::string settings() const;
  /// What goes before a log's header so that Wargus plays the log without the files.
  [[nodiscard]] std::string preamble() const;

 private:
  std::string list_;  // The inside of a Lua table.
};

}  // namespace jalad::stratagus_bridge
