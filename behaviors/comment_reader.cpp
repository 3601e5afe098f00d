// Finds the line of the printed text that each comment of a file belongs to.

#include <algorithm>

#include "behaviors/comment_lines.h"
#include "behaviors/comments.h"
#include "behaviors/print.h"
#include "support/text.h"

namespace jalad::behaviors {
namespace {

/// A line and a column, from 1.
using Spot = std::pair<int, int>;

/// What printing begins a line with. It has the same `role` in a file and in the printed text.
struct LineStart {
  Spot spot;
  std::size_t owner = 0;  ///< Among the file's goals and behaviors.
  struct Role {
    Syntax::Kind kind = Syntax::Kind::file;
    int rank = 0;         ///< Among those of its kind in the owner.
    bool closes = false;  ///< It is the `}` of such a part.

    auto operator<=>(const Role&) const = default;
  } role;
};

struct FoundComment {
  Spot spot;
  std::string text;
  bool alone = false;         ///< On its line.
  bool after_blank = false;   ///< A blank line comes before it.
  bool before_blank = false;  ///< Likewise after it.
  Spot next_code;             ///< Line 0 at the end of the text.
};

struct Scanned {
  std::vector<FoundComment> comments;
  std::vector<std::pair<Spot, char>> braces;
};

Scanned scan(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";
  Scanned found;
  std::size_t followed = 0;
  bool blank = false;
  for (int row = 1; const auto line : support::split(text, '\n')) {
    bool quoted = false;
    bool code = false;
    std::size_t at = 0;
    for (; at < line.size() && (quoted || line[at] != '#'); ++at) {
      const Spot spot{row, at + 1};
      if (line.substr(at).starts_with(no_break_space)) {
        ++at;
      } else if (!trimmed(line.substr(at, 1)).empty()) {
        code = true;
        while (followed < found.comments.size()) found.comments[followed++].next_code = spot;
        quoted = quoted != (line[at] == '"');
        if (!quoted && (line[at] == '{' || line[at] == '}'))
          found.braces.emplace_back(spot, line[at]);
      }
    }
    if (at < line.size())
      found.comments.push_back(
          {{row, at + 1}, std::string(trimmed(line.substr(at))), !code, blank});
    blank = !code && at == line.size();
    if (blank && followed < found.comments.size()) found.comments.back().before_blank = true;
    ++row;
  }
  return found;
}

void add_starts(const Syntax& node, std::size_t owner, std::map<Syntax::Kind, int>& ranks,
                std::vector<LineStart>& starts) {
  using enum Syntax::Kind;
  starts.push_back({{node.line, node.column}, owner, {node.kind, ranks[node.kind]++}});
  for (const auto& part : node.parts) {
    if ((node.kind == behavior || node.kind == block) && part.kind > behavior &&
        part.kind <= action)
      add_starts(part, owner, ranks, starts);
    if (node.kind == behavior && part.kind == importance) add_starts(part, owner, ranks, starts);
  }
}

/// The first one at or after a spot.
auto start_from(const std::vector<LineStart>& starts, Spot spot) {
  return std::partition_point(starts.begin(), starts.end(),
                              [&](const LineStart& start) { return start.spot < spot; });
}

/// In the order of the text.
std::vector<LineStart> starts_in(const Syntax& file, const Scanned& scanned) {
  std::vector<LineStart> starts;
  for (std::size_t owner = 0; owner < file.parts.size(); ++owner) {
    std::map<Syntax::Kind, int> ranks;
    add_starts(file.parts[owner], owner, ranks, starts);
  }
  std::vector<LineStart> open;
  std::vector<LineStart> closing;
  for (const auto& [spot, brace] : scanned.braces) {
    if (brace == '{') {
      open.push_back(start_from(starts, spot)[-1]);
      continue;
    }
    const auto& [from, owner, role] = open.back();
    closing.push_back({spot, owner, {role.kind, role.rank, true}});
    open.pop_back();
  }
  starts.insert(starts.end(), closing.begin(), closing.end());
  std::sort(starts.begin(), starts.end(),
            [](const auto& a, const auto& b) { return a.spot < b.spot; });
  return starts;
}

/// A goal or behavior as it is printed, to put comments into.
class Printout {
 public:
  explicit Printout(const std::string& text) : lines_(commented_lines(text)) {
    for (const auto& start : starts_in(parse_file_syntax(text, "the printed text"), scan(text)))
      rows_[start.role] = start.spot.first - 1;
  }

  /// Several `also` are printed as one, and a `from` without a name not at all.
  CommentedLine& line(const LineStart::Role& role) {
    return lines_[rows_[rows_.contains(role) ? role : LineStart::Role{role.kind}]];
  }
  CommentedLine& end() { return lines_.back(); }

  /// Without the episodes that have no comment, as there can be many.
  std::string text() {
    std::erase_if(lines_, [](const CommentedLine& line) {
      return line.code.starts_with("  episode ") && !line.has_comments();
    });
    return to_text(lines_);
  }

 private:
  std::vector<CommentedLine> lines_;
  std::map<LineStart::Role, std::size_t> rows_;
};

class CommentReader {
 public:
  CommentReader(std::string_view text, const Syntax& file, const Library& library)
      : file_(file), scanned_(scan(text)), starts_(starts_in(file, scanned_)) {
    for (const auto& goal : library.goals) goals_[goal.name] = &goal;
    for (const auto& behavior : library.behaviors) behaviors_[behavior.name] = &behavior;
  }

  Comments all() {
    const auto& comments = scanned_.comments;
    for (auto first = comments.begin(); first != comments.end();) {
      // Lines of comment with nothing between them stay together.
      auto last = first;
      while (last->alone && !last->before_blank && last + 1 != comments.end() &&
             last[1].next_code == last->next_code)
        ++last;
      const bool hangs = !first->after_blank && last->before_blank;
      for (; first <= last; ++first) place(*first, hangs);
    }
    Comments found;
    for (auto& [owner, printout] : printouts_)
      (is_goal(owner) ? found.goals : found.behaviors)[name_of(owner)] = printout.text();
    return found;
  }

 private:
  [[nodiscard]] bool is_goal(std::size_t owner) const {
    return file_.parts[owner].kind == Syntax::Kind::goal;
  }
  [[nodiscard]] const std::string& name_of(std::size_t owner) const {
    const auto& head = file_.parts[owner].parts[0];
    return is_goal(owner) ? head.parts[0].text : head.text;
  }

  Printout& printout_of(const LineStart& start) {
    if (const auto known = printouts_.find(start.owner); known != printouts_.end())
      return known->second;
    const auto& name = name_of(start.owner);
    return printouts_
        .emplace(start.owner,
                 is_goal(start.owner) ? to_text(*goals_.at(name)) : to_text(*behaviors_.at(name)))
        .first->second;
  }
  CommentedLine& line_of(const LineStart& start) { return printout_of(start).line(start.role); }

  /// One that `hangs` is right below something, and has a blank line below itself.
  void place(const FoundComment& comment, bool hangs) {
    const auto next = start_from(starts_, comment.spot);
    if (!comment.alone) {
      const auto first = start_from(starts_, {comment.spot.first, 0});
      return line_of(first != next ? *first : next[-1]).add_beside(comment.text);
    }
    const bool between =
        next != starts_.begin() && next != starts_.end() && next->owner != next[-1].owner;
    if (comment.next_code.first != 0 && (next == starts_.end() || next->spot != comment.next_code))
      return line_of(next[-1]).add_above(comment.text);
    if (next == starts_.end() || (between && hangs))
      return printout_of(next[-1]).end().add_above(comment.text);
    line_of(*next).add_above(comment.text);
    // Only above a goal or behavior, where a blank line sets off the heading of a file.
    if (comment.before_blank && (between || next == starts_.begin())) line_of(*next).add_above("");
  }

  const Syntax& file_;
  Scanned scanned_;
  std::vector<LineStart> starts_;
  std::map<std::string, const Goal*> goals_;
  std::map<std::string, const Behavior*> behaviors_;
  std::map<std::size_t, Printout> printouts_;
};

}  // namespace

Comments comments_in(std::string_view text, const Syntax& file, const Library& library) {
  if (file.parts.empty() || text.find('#') == std::string_view::npos) return {};
  return CommentReader(text, file, library).all();
}

}  // namespace jalad::behaviors
