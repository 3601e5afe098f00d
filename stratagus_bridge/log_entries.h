#pragma once

#include <string>
#include <vector>

#include "game/order.h"
#include "stratagus_bridge/tracker.h"
#include "wargus_files/replay_log.h"

namespace jalad::stratagus_bridge {

/// The replay entries for a legal order, one for each actor, as the game's interface would log
/// them. `spells` are in the order of the engine's numbers. Cycle and seed are left to the caller.
std::vector<wargus_files::LogEntry> log_entries(const game::Order& order, const Tracker& tracker,
                                                const game::Rules& rules,
                                                const std::vector<std::string>& spells);

}  // namespace jalad::stratagus_bridge
