#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Advances an order to move or withdraw. Its group, or whoever of its `with` is free, goes by each
/// place of the route and gathers there. It is done at the last.
void update_move(Turn& turn, Node& node);
/// Advances an order to hold a place, which only its `until` ends. Outside a group it posts units
/// as they come free, and gives them up to any attack, or to meet intruders behind them.
void update_hold(Turn& turn, Node& node);
/// Advances an order to wait. A group holds where it is until its partners wait too.
void update_wait(Turn& turn, Node& node);

/// The course for an order's squad, with its places found on this map.
behaviors::Course course_for(const Turn& turn, const behaviors::Action& action,
                             behaviors::Task task);
/// Takes the first tile off a squad's route once it has gathered there, or can come no nearer.
void follow_route(Turn& turn, const Node& node, behaviors::Mission& squad);
/// Whether a unit is only posted somewhere, so that an attack can have it.
bool posted(const Turn& turn, const game::Unit& unit);

}  // namespace jalad::planexec
