#include "behaviors/comments.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "behaviors/comment_lines.h"
#include "behaviors/print.h"

namespace jalad::behaviors {
namespace {

using Lines = std::vector<CommentedLine>;

/// What each line is known by: its words, or for a `}`, those of the line that it closes. `loosely`
/// is by the first two words, without numbers.
std::vector<std::string> keys_of(const Lines& lines, bool loosely) {
  std::vector<std::string> keys;
  std::vector<std::string> open;
  for (const auto& line : lines) {
    std::string key(trimmed(line.code));
    const bool opens = key.ends_with('{');
    if (loosely && !key.starts_with("episode ")) {
      key.resize(std::min(key.find_first_of(" ,", key.find(' ') + 1), key.size()));
      std::erase_if(key, [](unsigned char letter) { return std::isdigit(letter) != 0; });
    }
    // Whatever its name and its goal have become.
    if (keys.empty()) key = "{";
    if (key.starts_with('}') && !open.empty()) {
      key += open.back();
      open.pop_back();
    }
    if (opens) open.push_back(key);
    keys.push_back(std::move(key));
  }
  return keys;
}

/// For each line of `before`, which one of `after` it has become.
std::vector<std::optional<std::size_t>> paired(const Lines& before, const Lines& after) {
  std::vector<std::optional<std::size_t>> pairs(before.size());
  std::vector<bool> taken(after.size());
  for (const bool loosely : {false, true}) {
    std::map<std::string, std::vector<std::size_t>> free;
    const auto new_keys = keys_of(after, loosely);
    for (auto i = after.size(); i-- > 0;) {
      if (!taken[i]) free[new_keys[i]].push_back(i);
    }
    const auto old_keys = keys_of(before, loosely);
    for (std::size_t i = 0; i < before.size(); ++i) {
      auto& alike = free[old_keys[i]];
      if (pairs[i] || alike.empty()) continue;
      pairs[i] = alike.back();
      taken[alike.back()] = true;
      alike.pop_back();
    }
  }
  return pairs;
}

}  // namespace

std::string with_comments(const std::string& printed, const std::string& commented) {
  if (commented.empty()) return printed;
  const auto before = commented_lines(commented);
  auto after = commented_lines(printed);
  const auto pairs = paired(before, after);
  CommentedLine waiting;
  for (std::size_t i = 0; i < before.size(); ++i) {
    for (const auto& comment : before[i].above) waiting.add_above(comment);
    waiting.add_beside(before[i].beside);
    if (const auto pair = pairs[i]) {
      waiting.code = after[*pair].code;
      after[*pair] = std::exchange(waiting, {});
    }
  }
  return to_text(after);
}

std::string commented_text(const std::map<std::string, std::string>& texts,
                           const std::string& name) {
  const auto found = texts.find(name);
  return found != texts.end() ? found->second : "";
}

std::string to_text(const Library& library, const Comments& comments) {
  std::string text;
  // A blank line tells the comments below one goal from those above the next.
  bool apart = false;
  for (const auto& goal : library.goals) {
    const auto one = with_comments(to_text(goal), commented_text(comments.goals, goal.name));
    text += (apart || (one.starts_with('#') && !text.empty()) ? "\n" : "") + one;
    apart = !commented_lines(one).back().above.empty();
  }
  for (const auto& behavior : library.behaviors)
    text += (text.empty() ? "" : "\n") +
            with_comments(to_text(behavior), commented_text(comments.behaviors, behavior.name));
  return text;
}

}  // namespace jalad::behaviors
