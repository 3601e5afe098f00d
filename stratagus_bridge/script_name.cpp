#include "stratagus_bridge/script_name.h"

#include <fmt/core.h>

#include "support/text.h"

namespace jalad::stratagus_bridge {

std::optional<ScriptName> ScriptName::of(std::string_view player) {
  if (!player.starts_with(script_prefix)) return std::nullopt;
  const std::string rest(player.substr(script_prefix.size()));
  constexpr std::string_view before_ai = ".lua#";
  const auto found = support::lowercase(rest).rfind(before_ai);
  if (found == std::string::npos) return ScriptName{rest};
  const auto ai = found + before_ai.size();
  return ScriptName{rest.substr(0, ai - 1), rest.substr(ai)};
}

std::string ScriptName::player() const {
  return fmt::format("{}{}{}{}", script_prefix, file.string(), ai.empty() ? "" : "#", ai);
}

}  // namespace jalad::stratagus_bridge
