#pragma once

#include <string>
#include <vector>

#include "game/order.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/tracker.h"

namespace jalad::stratagus_bridge {

/// The replay entries for a legal order, one for each actor, as the game's interface would log
/// them. `spells` are in the order of the engine's numbers. Cycle and seed are left to the caller.
std::vector<wargus_files::LogEntry> log_entries(const game::Order& order, const Tracker& tracker,
                                                const game::Rules& rules,
                                                const std::vector<std::string>& spells);

/// The kind of order that a log's action is; nothing for chat and the like.
std::optional<game::OrderKind> kind_of(const std::string& action);

/// The order that an entry gives in the tracker's state. Its action must be one, and its product
/// known. Units that the state does not have are left out of it.
game::Order order_of(const wargus_files::LogEntry& entry, const Tracker& tracker,
                     const game::Rules& rules, const std::vector<std::string>& spells);

}  // namespace jalad::stratagus_bridge
