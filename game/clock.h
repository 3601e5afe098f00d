#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "game/basics.h"

namespace jalad::game {

/// Game time in minutes and seconds, such as "12:05".
std::string clock_text(Cycle time);
/// Reads such a time, or a number of cycles such as "9000" or "9,000".
std::optional<Cycle> read_time(std::string_view text);

}  // namespace jalad::game
