#pragma once

#include <functional>
#include <optional>

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to harvest, which queues for workers until enough are gathering.
void update_harvest(Turn& turn, Node& node);
bool harvest_done(const Turn& turn, const Node& node);

game::Resource resource_of(const Node& order);

/// Sends the idle workers where the workforce wants them, and moves one from a resource that can
/// spare it. `employer` gives the node that the orders for a resource are to serve, or null.
void staff(Turn& turn, const std::function<Node*(game::Resource)>& employer);
/// Reviews the workforce, and does that for the orders in line.
void serve_gathering(Turn& turn);

/// Has the root pursue a hall by a new mine, when it is time for one.
void seek_a_mine(Turn& turn);
/// Has the root pursue work_for_the_idle(), for the workers that no step has called for.
void employ_the_rest(Turn& turn);

/// The resource that can give up a worker to `short_of` now, if any.
std::optional<game::Resource> transfer_source(const Turn& turn, game::Resource short_of);

/// The goal that puts workers who are still idle, or can be spared, where the workforce wants them.
std::vector<behaviors::Call> work_for_the_idle(const Turn& turn);

/// A worker that drops an order at once is not told again every beat.
bool rested(const Turn& turn, const game::Unit& worker);
/// Workers that can be given an order, and have not just had one.
game::Units free_workers(const Turn& turn, const std::function<bool(const game::Unit&)>& test);
game::Units idle_workers(const Turn& turn);
game::Units free_gatherers(const Turn& turn, game::Resource resource);
void send_worker(Turn& turn, Node& node, game::Order order);

}  // namespace jalad::planexec
