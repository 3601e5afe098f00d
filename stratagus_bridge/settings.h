#pragma once

#include <string>
#include <vector>

#include "game/rules.h"
#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// The settings that observe.lua needs to report on these slots.
std::string observer_settings(const game::Rules& rules, const std::vector<int>& slots);

/// How a log names a map. One within the data folder also plays on another machine.
std::string map_path(const Installation& installation, const support::Path& map);

}  // namespace jalad::stratagus_bridge
