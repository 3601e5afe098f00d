#pragma once

#include <cstddef>
#include <string_view>

namespace jalad::support {

/// A search for one of Lua's patterns.
struct PatternSearch {
  std::string_view subject;  ///< All of it, since a frontier looks back.
  std::string_view pattern;
  std::size_t from = 0;
  bool anchors = true;      ///< Whether a `^` at the start is an anchor, as it is but in gmatch.
  std::size_t matches = 1;  ///< The most that are wanted.
  std::size_t steps_per_match = 0;
};

/// The steps that Lua's own matcher would take, found by going the same way. It gives up, with
/// `most`, after so many, or where Lua would recurse until the program crashed.
std::size_t steps_to_match(const PatternSearch& search, std::size_t most);
/// Likewise for a pattern that is plain text.
std::size_t steps_to_find_text(const PatternSearch& search, std::size_t most);

}  // namespace jalad::support
