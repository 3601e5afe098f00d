#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to build, train, upgrade or research: it raises what it lacks, and queues at
/// the ledger for as long as the finished and the coming together fall short.
void update_production(Turn& turn, Node& node);

/// Whether a node is an order for something that can be made. A parameter can stand for anything.
bool makes_something(const Turn& turn, const Node& step);

/// Why a product cannot be paid for or fed, however long we wait.
std::optional<Cause> out_of_reach(const Turn& turn, game::TypeId product);
bool production_done(const Turn& turn, const Node& node);

/// Brings the work in flight up to date, and tells each node how its own ended.
void follow_jobs(Turn& turn);

game::TypeId product_of(const Turn& turn, const Node& node);

/// The finished and the coming, as a share of a node's count.
double fullness(const Turn& turn, const Node& node);

/// Whether a node has to order another, counting what is in flight.
bool wants_more(const Turn& turn, const Node& node);

/// How many of a type are in flight.
int coming(const Turn& turn, game::TypeId product);
/// How many a node has yet to order, beyond those.
int left_to_order(const Turn& turn, const Node& node);

}  // namespace jalad::planexec
