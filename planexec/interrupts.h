#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Runs the goal generators, and advances the goals that they have raised. A goal that the tree has
/// already is not raised again, but takes on the right to interrupt.
void raise_goals(Turn& turn);

/// Whether a goal that is unmet, or an order, must not go on in this beat. If that is new, it is
/// halted or suspended, and if it is no longer so, it is resumed.
///
/// - A goal is halted by its own condition or its deadline. Later steps go on without it.
/// - A node is suspended while it, the goals above it and those below are all less important than
///   the interrupter. Its units are let go, and what it has ordered is still made.
bool interrupted(Turn& turn, Node& node);

/// By when a goal that is unmet has to be met, if it has.
std::optional<game::Cycle> deadline(const Turn& turn, const Node& goal);

}  // namespace jalad::planexec
