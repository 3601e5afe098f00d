#include "support/lua_patterns.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <optional>
#include <tuple>

#include "support/lua_meter.h"

namespace jalad::support {
namespace {

/// Follows Lua's matcher through a subject, and counts.
class PatternWalk {
 public:
  using End = std::optional<std::size_t>;

  PatternWalk(std::string_view subject, std::string_view pattern, std::size_t most)
      : subject_(subject), pattern_(pattern), most_(most) {}

  /// Where a match that begins `at` ends.
  End match_at(std::size_t at) { return match(at, 0, 0, 0); }
  void count(std::size_t steps) { steps_ += steps; }
  [[nodiscard]] std::size_t steps() const { return std::min(steps_, most_); }
  [[nodiscard]] bool over() const { return malformed_ || steps_ >= most_; }

 private:
  static constexpr int deepest = 1000;

  struct Capture {
    enum class Kind { open, closed, position };
    Kind kind = Kind::open;
    std::size_t start = 0;
    std::size_t length = 0;
  };

  [[nodiscard]] char sign(std::size_t place) const {
    return place < pattern_.size() ? pattern_[place] : '\0';
  }
  [[nodiscard]] char letter(std::size_t at) const {
    return at < subject_.size() ? subject_[at] : '\0';
  }

  /// Lua raises an error here, and goes no further.
  End malformed() {
    malformed_ = true;
    return {};
  }

  static bool in_class(unsigned char found, unsigned char name) {
    bool in = false;
    switch (std::tolower(name)) {
      case 'a': in = std::isalpha(found) != 0; break;
      case 'c': in = std::iscntrl(found) != 0; break;
      case 'd': in = std::isdigit(found) != 0; break;
      case 'l': in = std::islower(found) != 0; break;
      case 'p': in = std::ispunct(found) != 0; break;
      case 's': in = std::isspace(found) != 0; break;
      case 'u': in = std::isupper(found) != 0; break;
      case 'w': in = std::isalnum(found) != 0; break;
      case 'x': in = std::isxdigit(found) != 0; break;
      case 'z': in = found == 0; break;
      default: return found == name;
    }
    return in == (std::islower(name) != 0);
  }

  /// `set` is without its brackets.
  static bool in_set(unsigned char found, std::string_view set) {
    const bool wanted = !set.starts_with('^');
    const auto at = [&](std::size_t i) -> unsigned char { return i < set.size() ? set[i] : ']'; };
    for (std::size_t i = wanted ? 0 : 1; i < set.size(); ++i) {
      if (set[i] == '%') {
        if (in_class(found, at(++i))) return wanted;
      } else if (i + 2 < set.size() && set[i + 1] == '-') {
        if (at(i) <= found && found <= at(i + 2)) return wanted;
        i += 2;
      } else if (at(i) == found) {
        return wanted;
      }
    }
    return !wanted;
  }

  bool fits(char found, std::string_view item) {
    count(1 + item.size() / 2);
    if (item[0] == '[') return in_set(found, item.substr(1, item.size() - 2));
    return item[0] == '%' ? in_class(found, item[1]) : item[0] == '.' || item[0] == found;
  }
  bool fits_at(std::size_t at, std::string_view item) {
    return at < subject_.size() && fits(subject_[at], item);
  }

  /// What stands for one letter at this place of the pattern. Empty if it is cut off.
  std::string_view item_at(std::size_t place) {
    auto last = place + (sign(place) == '%' ? 1 : 0);
    if (sign(place) == '[') {
      last += sign(place + 1) == '^' ? 2 : 1;
      do {
        last += sign(last) == '%' ? 2 : 1;
      } while (last < pattern_.size() && sign(last) != ']');
    }
    count((last - place) / 4);
    return last < pattern_.size() ? pattern_.substr(place, last + 1 - place) : "";
  }

  End balanced(std::size_t at, char open, char close) {
    if (letter(at) != open) return {};
    for (int unclosed = 1; ++at < subject_.size(); count(1)) {
      if (subject_[at] == close && --unclosed == 0) return at + 1;
      if (subject_[at] == open && open != close) ++unclosed;
    }
    return {};
  }

  End repeated(std::size_t at, std::size_t index, std::size_t captures) {
    if (index >= captures || captures_[index].kind == Capture::Kind::open) return malformed();
    const auto& [kind, start, length] = captures_[index];
    count(length / LuaMeter::bytes_per_step);
    const bool same = kind == Capture::Kind::closed &&
                      subject_.substr(at).starts_with(subject_.substr(start, length));
    return same ? End(at + length) : End();
  }

  End open_capture(std::size_t at, std::size_t place, std::size_t captures, int depth) {
    if (captures == captures_.size()) return malformed();
    const bool position = sign(place + 1) == ')';
    captures_[captures] = {position ? Capture::Kind::position : Capture::Kind::open, at};
    return match(at, place + (position ? 2 : 1), captures + 1, depth + 1);
  }

  End close_capture(std::size_t at, std::size_t place, std::size_t captures, int depth) {
    for (auto i = captures; i-- > 0;) {
      auto& capture = captures_[i];
      if (capture.kind != Capture::Kind::open) continue;
      capture = {Capture::Kind::closed, capture.start, at - capture.start};
      const auto end = match(at, place + 1, captures, depth + 1);
      if (end) count(capture.length / LuaMeter::bytes_per_step);
      if (!end) capture.kind = Capture::Kind::open;
      return end;
    }
    return malformed();
  }

  /// For an item with `*`, `+` or `-` after it, and then the rest of the pattern from `place`.
  End run_of(std::string_view item, std::size_t at, std::size_t place, std::size_t captures,
             int depth) {
    const char how = sign(place - 1);
    auto taken = at;
    while (how != '-' && !over() && fits_at(taken, item)) ++taken;
    if (how == '+' && at++ == taken) return {};
    while (!over()) {
      if (const auto end = match(taken, place, captures, depth + 1)) return end;
      if (how == '-' ? !fits_at(taken++, item) : taken-- == at) break;
    }
    return {};
  }

  End match(std::size_t start, std::size_t place, std::size_t captures, int depth) {
    if (depth > deepest) count(most_);
    for (End at = start; at && !over();) {
      count(1);
      const char first = sign(place);
      const char second = sign(place + 1);
      if (first == '\0') return at;
      if (first == '(') return open_capture(*at, place, captures, depth);
      if (first == ')') return close_capture(*at, place, captures, depth);
      if (first == '$' && second == '\0') return *at == subject_.size() ? at : End();
      if (first == '%' && second == 'b') {
        if (sign(place + 3) == '\0') return malformed();
        at = balanced(*at, sign(place + 2), sign(place + 3));
        place += 4;
      } else if (first == '%' && second == 'f') {
        const auto set = item_at(place + 2);
        if (!set.starts_with('[')) return malformed();
        if (fits(letter(*at - 1), set) || !fits(letter(*at), set)) return {};
        place += 2 + set.size();
      } else if (first == '%' && second >= '0' && second <= '9') {
        at = repeated(*at, second - '1', captures);
        place += 2;
      } else {
        const auto item = item_at(place);
        if (item.empty()) return malformed();
        place += item.size();
        const char how = sign(place);
        if (how == '*' || how == '+' || how == '-')
          return run_of(item, *at, place + 1, captures, depth);
        const bool fitting = fits_at(*at, item);
        if (how != '?') {
          at = fitting ? End(*at + 1) : End();
          continue;
        }
        ++place;
        if (const auto end = fitting ? match(*at + 1, place, captures, depth + 1) : End())
          return end;
      }
    }
    return {};
  }

  std::string_view subject_;
  std::string_view pattern_;
  std::size_t most_;
  std::size_t steps_ = 0;
  bool malformed_ = false;
  std::array<Capture, LUA_MAXCAPTURES> captures_;
};

}  // namespace

std::size_t steps_to_match(const PatternSearch& search, std::size_t most) {
  // For Lua 5.1, a pattern ends at a zero byte.
  auto pattern = search.pattern.substr(0, search.pattern.find('\0'));
  const bool anchored = search.anchors && pattern.starts_with('^');
  PatternWalk walk(search.subject, pattern.substr(anchored ? 1 : 0), most);
  auto wanted = search.matches;
  for (auto at = search.from; at <= search.subject.size() && wanted > 0 && !walk.over();) {
    const auto end = walk.match_at(at);
    if (end) {
      walk.count(search.steps_per_match);
      --wanted;
    }
    if (anchored) break;
    at = std::max(at + 1, end.value_or(0));
  }
  return walk.steps();
}

std::size_t steps_to_find_text(const PatternSearch& search, std::size_t most) {
  const auto& [subject, text] = std::tie(search.subject, search.pattern);
  std::size_t steps = 0;
  for (auto at = search.from; !text.empty() && steps < most; ++at) {
    const auto next = std::min(subject.find(text[0], at), subject.size());
    steps += 2 + (next - at + text.size()) / LuaMeter::bytes_per_step;
    at = next;
    if (at == subject.size() || subject.substr(at).starts_with(text)) break;
  }
  return steps;
}

}  // namespace jalad::support
