#pragma once

// Settling an island: a ferried worker builds a hall there, and miners follow.

#include "planexec/turn.h"

namespace jalad::planexec {

/// The nearest mine worth a hall that only a ferry can get to, on an island without an enemy's
/// building. Null if there is none, or no ferry could be had.
const game::Unit* mine_overseas(const Turn& turn);

/// Aims an order for a hall that has no site at home at such a mine. False if there is none.
bool look_overseas(Turn& turn, Node& node);
/// Has a worker ferried to the order's mine. True once it is on that island.
bool bring_settler(Turn& turn, Node& node);

/// The goal of a first hall, if a node may buy nothing before it. A ferry may be bought, with all
/// that it needs, as the hall's builder may be waiting for it. So may anything that a plan puts
/// before its own step for the hall, as long as the hall can still be paid for.
std::optional<behaviors::Call> hall_before(const Turn& turn, const Node& node);

/// A tile on each island but home where we have a hall and a worker.
std::vector<game::Tile> colonies(const game::View& view);
/// Whether we have a hall by a mine that cannot be walked to from home.
bool has_colony(const game::View& view);
/// Has workers without gold on their island ferried to such a hall, while miners are lacking.
void send_migrants(Turn& turn);

}  // namespace jalad::planexec
