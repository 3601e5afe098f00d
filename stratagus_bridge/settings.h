#pragma once

#include <string>
#include <vector>

#include "game/rules.h"
#include "stratagus_bridge/session.h"

namespace jalad::stratagus_bridge {

/// The settings that observe.lua needs to report on these slots. Given one, it reports on that and
/// then on all the others, with who is allied.
std::string observer_settings(const game::Rules& rules, const std::vector<int>& slots);

/// How a log names a map. One within the data folder also plays on another machine. A .pud
/// goes by the name that Wargus's pudconvert would give it.
std::string map_path(const Installation& installation, const support::Path& map);

}  // namespace jalad::stratagus_bridge
