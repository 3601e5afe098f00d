#pragma once

// Tells whether a game is one that a case base has learned, however it is labeled now.

#include <string>

#include "casebase/features.h"
#include "casebase/store.h"
#include "traces/trace.h"

namespace jalad::arena {

/// Of what one player played: its orders, the states in which it gave them, and the last state.
/// Labels, marks, goals and notes are no part of it. Case bases hold these, so it must never
/// change.
std::string game_hash(const traces::Trace& trace, const game::Rules& rules);

/// For a demonstration that has no game_hash() on record: whether its behaviors' first episodes
/// describe moments of this game. Many games begin alike, so unless `name` is the demonstration's
/// too, that takes several moments and the ending. `lesson` is what the game teaches now.
bool was_learned_as(const std::string& demonstration, const casebase::Snapshot& cases,
                    const traces::Trace& trace, const std::string& name,
                    const behaviors::Library& lesson, const casebase::Features& features);

}  // namespace jalad::arena
