#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// The group that a node is, or is a step of. Null if there is none.
Node* group_of(const Turn& turn, const Node& node);
/// The living units of that group, or else those that carry out an order.
game::Units members_of(const Turn& turn, const Node& node);

/// Gathers a group's units, as an attack gathers its wave, and keeps them. False while it waits for
/// them, or if it has failed because none came or all fell. A group that does nothing but hold
/// takes its members as they come, and replaces those that fall.
bool keep_group(Turn& turn, Node& group);
/// Whether another group of the behavior has come to as many `wait` steps as this one's, never
/// will, or has been caught on its way and lost a member.
bool has_caught_up(const Turn& turn, const Node& group, const std::string& partner);

/// Brings up to date how a group, or the units of an order, have fared.
void keep_tally(Turn& turn, const Node& node);
/// Whether a condition of a step holds. The sensors of a group speak of the step's own tally, or
/// else of its group's.
bool holds_at(const Turn& turn, const Node& node, const behaviors::Condition& condition);
/// Whether a step's `until` holds. One that speaks of members does not before there are any.
bool has_run_its_time(Turn& turn, const Node& node);
/// Works out the formulas of a step anew, and puts their numbers into the node.
void work_out_formulas(Turn& turn, Node& node);

}  // namespace jalad::planexec
