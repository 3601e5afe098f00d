#pragma once

#include <string>
#include <vector>

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances a node whose predecessors are done, and everything below it, by one beat.
///
/// - A sequence, and a behavior's body, go on while their steps are done, and fail with one.
/// - A parallel block is done when all its steps are, and fails with one.
/// - So is a queue, but each of its steps starts only when the one before is under way.
/// - None of these fails with a step that the game cannot give. That step is dropped.
/// - A repeat starts its steps anew, whether they were done or failed, until its condition holds.
/// - A choice is a sequence of one of its branches, and a group one that keeps its units.
/// - Any of these is done as soon as its `until` holds.
/// - A goal is done when its condition holds. When its behavior ends without that, it reopens, and
///   with no behavior left it fails. A maintained goal and the root pause and try again instead.
void update(Turn& turn, Node& node);

/// Ends a node, and whatever still runs below it: done where the result holds, else cancelled.
void finish(Turn& turn, Node& node, Status status,
            std::optional<std::string> reason = std::nullopt);

/// As finish(), with a failure.
void fail(Turn& turn, Node& node, Cause cause);

/// Cancels a behavior wherever it runs, and reopens its goals, which forget that it ever failed.
void restart(Turn& turn, const std::string& behavior);

/// Makes `needs` the goals raised by a node, and advances them. Gives the first that has failed.
std::optional<behaviors::Call> pursue(Turn& turn, Node& node,
                                      const std::vector<behaviors::Call>& needs);

/// As pursue() for the root, leaving alone what it has raised for other ends. Those of this end
/// have `word` for their name or among their arguments.
std::optional<behaviors::Call> pursue_at_root(Turn& turn, const std::string& word,
                                              const std::vector<behaviors::Call>& needs);

}  // namespace jalad::planexec
