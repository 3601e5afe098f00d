#pragma once

// Sentences about how a game stood, and what held it up.

#include <string>

#include "analysis/diagnosis/abstract_trace.h"

namespace jalad::diagnosis {

/// What was waited for, for how long, and why it did not come.
std::string account_of(const Holdup& holdup);

/// The moment that says the most about a result: when a loser was strongest, or else the last.
game::Cycle telling_moment(const AbstractTrace& game);

/// How a game ended, what both sides had at its telling moment, and what the plan was waiting for.
std::string account_of(const AbstractTrace& game);

}  // namespace jalad::diagnosis
