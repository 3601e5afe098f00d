#pragma once

#include "behaviors/comments.h"
#include "behaviors/vocabulary.h"

namespace jalad::behaviors {

/// Goals and behaviors as an author wrote them.
struct Manuscript {
  Library library;
  Comments comments;
  std::vector<std::string> warnings;
};

/// As parse_library().
Manuscript parse_manuscript(std::string_view text, const std::string& source,
                            Vocabulary& vocabulary);

/// Takes the goals that a text defines out of the vocabulary, so that it can define them otherwise.
void make_room_for(std::string_view text, const std::string& source, Vocabulary& vocabulary);

}  // namespace jalad::behaviors
