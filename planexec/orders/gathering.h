#pragma once

#include <functional>
#include <optional>

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to harvest, which queues for workers until enough are gathering.
void update_harvest(Turn& turn, Node& node);
bool harvest_done(const Turn& turn, const Node& node);

/// Shares the idle workers out among the orders in line, the emptiest first, and moves one from a
/// resource that can spare it to one that is short.
void serve_gathering(Turn& turn);

/// Has the root pursue work_for_the_idle(), for the workers that the cases have no use for. That
/// takes no worker from any other goal.
void employ_the_rest(Turn& turn);

/// The resource that can give up a worker to `short_of` now, if any.
std::optional<game::Resource> transfer_source(const Turn& turn, game::Resource short_of);

/// The goal that puts the workers who are still idle onto the scarcest resource, if there are any.
std::vector<behaviors::Call> work_for_the_idle(const Turn& turn);

/// A worker that drops an order at once is not told again every beat.
bool rested(const Turn& turn, const game::Unit& worker);
/// Workers that can be given an order, and have not just had one.
game::Units free_workers(const Turn& turn, const std::function<bool(const game::Unit&)>& test);
game::Units idle_workers(const Turn& turn);
game::Units free_gatherers(const Turn& turn, game::Resource resource);
void send_worker(Turn& turn, Node& node, game::Order order);

}  // namespace jalad::planexec
