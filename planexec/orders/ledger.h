#pragma once

#include "planexec/turn.h"

namespace jalad::planexec {

/// Grants resources, food, producers and sites to the orders in line, by priority and then age, and
/// issues those that it grants. One that lacks only resources saves up: those behind it get what
/// is left over.
void serve_production(Turn& turn);

}  // namespace jalad::planexec
