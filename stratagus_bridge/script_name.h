#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "support/files.h"

namespace jalad::stratagus_bridge {

/// Before the file of a Wargus AI script, in a player's name or a seat's `stock_ai`.
constexpr std::string_view script_prefix = "script:";

/// What `script:FILE.lua` or `script:FILE.lua#AI` names.
struct ScriptName {
  support::Path file;
  std::string ai;  ///< If empty, the first that the file defines.

  /// Nothing for a player that is no script.
  static std::optional<ScriptName> of(std::string_view player);
  [[nodiscard]] std::string player() const;
};

}  // namespace jalad::stratagus_bridge
