#include "arena/training/descent.h"

#include <fmt/format.h>

#include "behaviors/print.h"
#include "support/text.h"

namespace jalad::training {
namespace {

constexpr std::string_view opening = "# Trained from ";

}  // namespace

std::vector<Ancestor> descent_of(const std::string& behavior, const behaviors::Comments& comments) {
  std::vector<Ancestor> descent;
  const auto text = behaviors::commented_text(comments.behaviors, behavior);
  for (auto line : support::split(text, '\n')) {
    if (!line.starts_with(opening)) continue;
    line.remove_prefix(opening.size());
    const auto space = std::min(line.find(' '), line.size());
    descent.push_back({std::string(line.substr(0, space)),
                       std::string(line.substr(std::min(space + 1, line.size())))});
  }
  return descent;
}

std::string with_descent(const behaviors::Behavior& behavior,
                         const std::vector<Ancestor>& descent) {
  std::string text;
  for (const auto& [name, note] : descent)
    text += fmt::format("{}{}{}{}\n", opening, name, note.empty() ? "" : " ", note);
  return text + to_text(without_episodes(behavior));
}

}  // namespace jalad::training
