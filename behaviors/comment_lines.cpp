#include "behaviors/comment_lines.h"

#include <utility>

#include "support/text.h"

namespace jalad::behaviors {
namespace {

std::size_t start_of_comment(std::string_view line) {
  bool quoted = false;
  std::size_t at = 0;
  for (; at < line.size() && (quoted || line[at] != '#'); ++at)
    quoted = quoted != (line[at] == '"');
  return at;
}

}  // namespace

void CommentedLine::add_above(std::string comment) {
  add_beside("");
  above.push_back(std::move(comment));
}

void CommentedLine::add_beside(std::string comment) {
  if (!beside.empty()) above.push_back(beside);
  beside = std::move(comment);
}

std::string_view trimmed(std::string_view text) {
  constexpr auto blanks = " \t\r\f\v";
  const auto first = text.find_first_not_of(blanks);
  return first == std::string_view::npos
             ? ""
             : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::vector<CommentedLine> commented_lines(std::string_view text) {
  std::vector<CommentedLine> lines(1);
  for (const auto line : support::split(text.substr(0, text.rfind('\n')), '\n')) {
    const auto comment = start_of_comment(line);
    const auto code = line.substr(0, comment);
    if (trimmed(code).empty()) {
      lines.back().above.emplace_back(line.substr(comment));
      continue;
    }
    lines.back().code = code.substr(0, code.find_last_not_of(' ') + 1);
    lines.back().beside = line.substr(comment);
    lines.emplace_back();
  }
  return lines;
}

std::string to_text(const std::vector<CommentedLine>& lines) {
  std::string text;
  for (const auto& [code, above, beside] : lines) {
    const auto start = code.empty() ? 0 : code.find_first_not_of(' ');
    const std::string margin(start + (code[start] == '}' ? 2 : 0), ' ');
    for (const auto& comment : above) text.append(comment.empty() ? "" : margin + comment) += '\n';
    if (!code.empty()) text.append(code).append(beside.empty() ? "" : "  " + beside) += '\n';
  }
  return text;
}

}  // namespace jalad::behaviors
