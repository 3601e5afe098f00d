#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/engine.h"

namespace jalad::opponents {

using PlayerMaker = std::function<std::unique_ptr<game::Player>(int seed)>;

/// Makes a name stand for a player in every command. Call it before any thread starts.
void add_player(const std::string& name, PlayerMaker make);

std::vector<std::string> player_names();

/// Whether a scripted player comes with Jalad.
bool is_bundled(const std::string& name);

/// The scripted player of that name, or null. It labels each order with the goals that it serves.
std::unique_ptr<game::Player> make_player(const std::string& name, int seed);

struct Timetable;
/// A player that follows a model's timetable.
std::unique_ptr<game::Player> make_mimic(Timetable timetable);

}  // namespace jalad::opponents
