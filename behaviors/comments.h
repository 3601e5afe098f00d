#pragma once

// Comments are kept beside goals and behaviors, and not in them, so that no game, hash or trace
// depends on one. What is kept is the *commented text*: the printed text, with each comment above
// or beside the line that it was written at. If the behavior then changes, with_comments() finds
// those lines again.

#include <map>
#include <string>

#include "behaviors/behavior.h"
#include "behaviors/syntax.h"

namespace jalad::behaviors {

/// The commented texts of those that have a comment, by name.
struct Comments {
  std::map<std::string, std::string> goals;
  std::map<std::string, std::string> behaviors;
};

/// `file` and `library` are what was read from `text`.
Comments comments_in(std::string_view text, const Syntax& file, const Library& library);

/// A printed goal or behavior, with all the comments of a commented text. A comment follows its
/// line if that has moved or has other numbers. If the line is gone, it goes above the next one.
std::string with_comments(const std::string& printed, const std::string& commented);

/// It parses back to an equal library with the same comments.
std::string to_text(const Library& library, const Comments& comments);

/// The commented text of that name, or "".
std::string commented_text(const std::map<std::string, std::string>& texts,
                           const std::string& name);

}  // namespace jalad::behaviors
