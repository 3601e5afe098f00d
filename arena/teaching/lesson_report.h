#pragma once

// What the command line and the IDE say about learning and forgetting.

#include <string>
#include <vector>

#include "arena/teaching/lessons.h"

namespace jalad::arena {

/// Of a lesson's behaviors, those that the case base did not have, or had with another text.
int new_behaviors(const Learned& learned);
int new_episodes(const Learned& learned);

/// Such as "the game was lost". Empty for a game that was won.
std::string ending_remark(const Learned& learned);
/// A line for each kind of change, except the edits that were lost.
std::vector<std::string> remarks_on(const casebase::Revision& revision);

support::Json json_of(const casebase::Revision& revision);
/// Without the file and the notes.
support::Json json_of(const Learned& learned);

/// Each demonstration's name, and how many behaviors it showed.
support::Json::Array list_demonstrations(const casebase::Store& store,
                                         const casebase::Snapshot& cases);

}  // namespace jalad::arena
