#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Whether the next step of a queue may start: all that this one makes has been ordered, or it has
/// given an order of another kind.
bool under_way(const Turn& turn, const Node& step);

/// Whether a step of a queue would only wait for something that is being made.
bool awaits_prerequisite(const Turn& turn, const Node& step);

/// Divides the workers between gold and wood by what the first queue will soon lack, unless the
/// plan has steps of its own for that.
void serve_queues(Turn& turn);

/// Whether that takes the place of an order's own calls for gatherers.
bool supplied_by_queue(const Turn& turn, const Node& order);

}  // namespace jalad::planexec
