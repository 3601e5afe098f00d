#include "game/clock.h"

#include <fmt/core.h>

#include <charconv>

namespace jalad::game {
namespace {

std::optional<int> whole_number(std::string_view text, int most) {
  int number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  return stop == end && error == std::errc() && text[0] != '-' && number <= most
             ? std::optional(number)
             : std::nullopt;
}

}  // namespace

std::string clock_text(Cycle time) {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(time).count();
  return fmt::format("{}:{:02}", seconds / 60, seconds % 60);
}

std::optional<Cycle> read_time(std::string_view text) {
  const auto colon = text.find(':');
  if (colon == std::string_view::npos) {
    std::string digits(text);
    for (auto end = digits.size(); end > 4 && digits[end - 4] == ','; end -= 4)
      digits.erase(end - 4, 1);
    const auto cycles = whole_number(digits, largest_number);
    return cycles ? std::optional(Cycle(*cycles)) : std::nullopt;
  }
  const auto minutes = whole_number(text.substr(0, colon), 100'000);
  const auto seconds = whole_number(text.substr(colon + 1), 59);
  if (!minutes || !seconds || text.size() != colon + 3) return std::nullopt;
  return Cycle(std::chrono::seconds(60 * *minutes + *seconds));
}

}  // namespace jalad::game
