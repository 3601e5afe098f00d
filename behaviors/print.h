#pragma once

#include <string>

#include "behaviors/behavior.h"

namespace jalad::behaviors {

/// The text form, which parses back to an equal value.
std::string to_text(const Term& term);
std::string to_text(const Call& call);
std::string to_text(const Condition& condition);
std::string to_text(const game::Surroundings& site);
std::string to_text(const game::Place& place);
std::string to_text(const Goal& goal);
std::string to_text(const Behavior& behavior);
std::string to_text(const Library& library);

/// What a version of a behavior says: its text without its switch, episodes and `also`.
std::string wording(const Behavior& behavior);

/// For a behavior of this goal, such as "derived/have-2-farm".
std::string name_for(std::string_view prefix, const Call& goal);

/// A step on one line, without the steps inside it.
std::string headline(const Step& step);
/// A headline without its name, predecessors, cue and `until`.
std::string without_clauses(const std::string& headline);

}  // namespace jalad::behaviors
