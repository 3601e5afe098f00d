#pragma once

#include <vector>

#include "game/order.h"

namespace jalad::agent {

/// Gives each unit at most one order a beat. `commands` come in order of rank, the highest first.
std::vector<game::Command> arbitrate(std::vector<game::Command> commands);

}  // namespace jalad::agent
