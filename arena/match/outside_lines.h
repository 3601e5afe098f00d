#pragma once

#include <string>
#include <vector>

#include "behaviors/vocabulary.h"
#include "game/view.h"
#include "traces/trace.h"

// What an outside player is sent and what it answers, as docs/outside.md describes it.
namespace jalad::arena {

constexpr std::size_t longest_answer = std::size_t{1} << 20;
constexpr std::size_t most_orders_in_an_answer = 1000;

support::Json start_line(const traces::Header& header, int slot, int seed, game::Cycle max_cycles,
                         const game::Rules& rules);

/// The part of a player's view that it is told: what it sees now, and the map's mines and oil.
game::State in_sight(const game::View& view);

/// The orders of one line, which is the `number`th that the player wrote. Throws InputError if it
/// is no answer.
std::vector<game::Command> read_answer(const std::string& line, int number,
                                       const behaviors::Vocabulary& vocabulary);

}  // namespace jalad::arena
