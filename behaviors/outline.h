#pragma once

#include <string>
#include <vector>

#include "behaviors/comment_lines.h"
#include "behaviors/manuscript.h"

namespace jalad::behaviors {

/// One behavior of a text as a tree of steps with their comments, to be edited a step at a time.
/// An edit that is refused throws InputError, and the outline is then of no more use.
class Outline {
 public:
  /// A step's index in the body, then in that block, and so on.
  using Path = std::vector<int>;

  struct Node {
    Step step;  ///< Of a block, without the steps in it.
    /// The last of an `if` can be its `else`. An `else if` is an `else` with an `if` in it.
    std::vector<Node> steps;
    CommentedLine line;
    CommentedLine closing;
  };

  /// Of the behavior called `name`, or else of the text's first.
  Outline(std::string_view text, const std::string& source, const std::string& name,
          Vocabulary vocabulary);

  [[nodiscard]] const std::vector<Node>& steps() const { return root_.steps; }
  /// The whole text. Throws InputError if the edits have left it with an error.
  [[nodiscard]] std::string text() const;
  /// A sentence for each `after` that the edits had to take out.
  [[nodiscard]] const std::vector<std::string>& losses() const { return losses_; }

  /// Puts a typed step at `path`, and gives where it went. A block needs no braces. An `else` or
  /// `else if` goes to the nearest `if` around `path`.
  Path insert(const Path& path, const std::string& typed);
  /// A block keeps its steps, and those that name the step follow it to a new name.
  void reword(const Path& path, const std::string& typed);
  /// The steps that waited for it now wait for what it waited for. Its comments stay.
  void remove(const Path& path);
  /// `to` is counted as if the step were already taken out. Gives where it went.
  Path move(const Path& from, const Path& to);

 private:
  [[nodiscard]] Node read(const std::string& typed) const;
  Node& at(const Path& path);
  Node take(const Path& path);
  Path put(Path path, Node node);
  Path put_else(Path path, Node node);
  /// The line that is printed after the steps before `path`.
  CommentedLine& line_at(Path path);
  void drop_loose_ends(Node& block);

  Vocabulary vocabulary_;
  Manuscript whole_;
  std::size_t index_ = 0;            // In `whole_`.
  std::vector<CommentedLine> head_;  // The lines before the steps.
  std::vector<CommentedLine> tail_;
  Node root_;
  std::vector<std::string> losses_;
};

}  // namespace jalad::behaviors
