#include "support/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <numeric>

#include "support/encodings.h"

namespace jalad::support {
namespace {

constexpr std::size_t most_listed = 16;
constexpr std::size_t longest_quoted = 80;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const auto& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const auto end = std::min(text.find(separator), text.size());
    parts.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return parts;
}

std::string diff(std::string_view before, std::string_view after) {
  auto a = split(before, '\n');
  auto b = split(after, '\n');
  // The table is quadratic, so the equal lines at both ends stay out, except one for context.
  const auto head = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  for (auto* side : {&a, &b}) side->erase(side->begin(), side->begin() + std::max(0L, head - 1));
  const auto tail = std::mismatch(a.rbegin(), a.rend() - std::min(1L, head), b.rbegin(),
                                  b.rend() - std::min(1L, head))
                        .first -
                    a.rbegin();
  for (auto* side : {&a, &b}) side->resize(side->size() - std::max(0L, tail - 1));
  // The length of the longest common subsequence of what follows each pair of places.
  std::vector common(a.size() + 1, std::vector<int>(b.size() + 1));
  for (auto i = a.size(); i-- > 0;) {
    for (auto j = b.size(); j-- > 0;)
      common[i][j] =
          a[i] == b[j] ? common[i + 1][j + 1] + 1 : std::max(common[i + 1][j], common[i][j + 1]);
  }
  std::vector<std::pair<char, std::string_view>> lines;
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    if (i < a.size() && j < b.size() && a[i] == b[j]) {
      lines.emplace_back(' ', a[i++]);
      ++j;
    } else if (j == b.size() || (i < a.size() && common[i + 1][j] >= common[i][j + 1])) {
      lines.emplace_back('-', a[i++]);
    } else {
      lines.emplace_back('+', b[j++]);
    }
  }
  const auto changed = [&](std::size_t i) { return i < lines.size() && lines[i].first != ' '; };
  std::string text;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (changed(i) || changed(i - 1) || changed(i + 1))
      text += fmt::format("{} {}\n", lines[i].first, lines[i].second);
  }
  return text;
}

std::string shell_word(const std::string& text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 ||
           std::string_view("-_./:,").find(static_cast<char>(c)) != std::string::npos;
  };
  if (!text.empty() && std::all_of(text.begin(), text.end(), plain)) return text;
  if (std::ranges::any_of(text, [](unsigned char c) { return c < ' '; }) || as_utf8(text) != text) {
    // POSIX sh has no escapes but printf's, and it drops the line breaks that a command ends with.
    const auto end = text.find_last_not_of('\n') + 1;
    std::string format;
    for (const unsigned char c : text.substr(0, end))
      format += plain(c) && c != '-' ? std::string(1, c) : fmt::format("\\{:03o}", c);
    return fmt::format(R"sh("$(printf '{}'){}")sh", format, text.substr(end));
  }
  std::string word = "'";
  for (const char c : text) word += c == '\'' ? R"('\'')" : std::string(1, c);
  return word + "'";
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return lower;
}

std::optional<std::string> nearest(std::string_view name, const std::vector<std::string>& known) {
  std::optional<std::string> best;
  std::size_t least = std::max<std::size_t>(2, name.size() / 3) + 1;
  for (const auto& candidate : known) {
    const auto distance = edit_distance(lowercase(name), lowercase(candidate));
    if (distance < least) {
      least = distance;
      best = candidate;
    }
  }
  return best;
}

std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known) {
  name = name.substr(0, longest_quoted);
  auto message = fmt::format("unknown {} '{}'", what, name);
  if (const auto meant = nearest(name, known))
    return fmt::format("{}; did you mean '{}'?", message, *meant);
  if (known.empty()) return message;
  auto listed = known;
  if (listed.size() > most_listed) {
    listed.resize(most_listed);
    listed.emplace_back("...");
  }
  return fmt::format("{}; choose from {}", message, join(listed, ", "));
}

}  // namespace jalad::support
