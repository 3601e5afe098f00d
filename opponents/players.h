#pragma once

#include <memory>
#include <string>
#include <vector>

#include "game/engine.h"

namespace jalad::opponents {

std::vector<std::string> player_names();

/// The scripted player of that name, or null. It labels each order with the goals that it serves.
std::unique_ptr<game::Player> make_player(const std::string& name, int seed);

}  // namespace jalad::opponents
