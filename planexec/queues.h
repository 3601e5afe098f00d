#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Whether the next step of a queue may start: all that this one makes has been ordered, or it has
/// given an order of another kind.
bool under_way(const Turn& turn, const Node& step);

/// Whether a step of a queue would only wait for something that is being made.
bool awaits_prerequisite(const Turn& turn, const Node& step);

/// The first running queue, unless the plan has steps of its own that divide the workers.
Node* leading_queue(const Turn& turn);
/// The share of the workers that should cut wood, if that queue will soon lack anything.
std::optional<double> queue_share(const Turn& turn, int workers);
/// Sends the workers where the workforce wants them, in that queue's name.
void serve_queues(Turn& turn);

/// Whether that takes the place of an order's own calls for gatherers.
bool supplied_by_queue(const Turn& turn, const Node& order);

}  // namespace jalad::planexec
