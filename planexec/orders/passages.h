#pragma once

// Crossing water as adaptation. Any step can send land units anywhere: those that could not walk
// there are taken out of their missions and given a passage, which ferrying.h serves.

#include "planexec/turn.h"

namespace jalad::planexec {

bool has_ferry(const game::View& view);
/// Whether we have a transport, or could come to have one.
bool can_ferry(const Turn& turn);

/// Keeps Shipping::access up to date.
void review_access(Turn& turn);

/// Whether a step's land units should wait where they are, as they have no ship yet. Asking for
/// `passengers` seats has the ships built.
bool awaits_ferry(Turn& turn, const Node& node, int passengers);

/// Gives the passages for this beat's missions, and has the root pursue the ships for all passages.
void book_passages(Turn& turn);

}  // namespace jalad::planexec
