#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace jalad::behaviors {

/// A line of a printed goal or behavior, with its comments.
struct CommentedLine {
  std::string code;                ///< With its margin. Empty for what follows the last line.
  std::vector<std::string> above;  ///< An empty one is a blank line.
  std::string beside;

  /// These keep the comments in the order in which they come.
  void add_above(std::string comment);
  void add_beside(std::string comment);
  [[nodiscard]] bool has_comments() const { return !above.empty() || !beside.empty(); }
};

/// The last of them has no code.
std::vector<CommentedLine> commented_lines(std::string_view text);
std::string to_text(const std::vector<CommentedLine>& lines);

/// Without the blanks at either end.
std::string_view trimmed(std::string_view text);

}  // namespace jalad::behaviors
