#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "arena/match/lineup.h"
#include "stratagus_bridge/files/map_file.h"

namespace jalad::arena {

using Slots = std::array<int, 2>;

/// Throws InputError unless they are two different slots that can play.
void check_slots(const Slots& slots);

/// Slots 0 and 1, in either order, stand for a map's usual two. Where one of them is empty, those
/// are the first two that have a worker. Any other slots are given back as they are.
Slots slots_on(const game::State& map, const game::Rules& rules, const Slots& wanted);

/// Throws InputError, naming the map, unless all have units at the start.
void check_start(const game::State& start, std::span<const int> slots, const std::string& map);

/// Why a game of these slots cannot work, each as a sentence that says what to do.
std::vector<std::string> doubts_about(const game::State& start, const game::Rules& rules,
                                      std::span<const int> slots);

/// The teams that the players of a state are in.
Teams teams_in(const game::State& state);

/// A map's start places. Of one that only Stratagus can read, they are where the players start.
std::vector<game::Tile> start_places(const std::optional<wargus_files::MapFile>& map,
                                     const game::State& start, const game::Rules& rules);

/// What a user should know of a map before its usual slots play it on the built-in engine.
std::vector<std::string> remarks_on(const wargus_files::MapFile& map, const game::Rules& rules);
/// The one of those that holds on every engine, for a map that has something `unconverted`.
std::string unconverted_remark(const wargus_files::MapFile& map);

}  // namespace jalad::arena
