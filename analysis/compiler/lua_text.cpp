#include "analysis/compiler/lua_text.h"

#include <fmt/core.h>

#include <algorithm>

#include "stratagus_bridge/files/replay_log.h"
#include "support/text.h"

namespace jalad::compiler {
namespace {

constexpr std::size_t line_width = 100;

}  // namespace

std::string literal(std::string_view text) { return wargus_files::lua_string(text); }

std::string comment(std::string_view text, const std::string& indent) {
  std::string plain(text);
  std::ranges::replace_if(
      plain, [](unsigned char c) { return c < ' '; }, ' ');
  std::string lines;
  std::string line = indent + "--";
  for (const auto word : support::split(plain, ' ')) {
    if (line.size() + word.size() >= line_width)
      lines += std::exchange(line, indent + "--  ") + "\n";
    line += fmt::format(" {}", word);
  }
  return lines + line + "\n";
}

std::string list_of(const std::vector<std::string>& items) {
  return fmt::format("{{ {} }}", support::join(items, ", "));
}

bool LuaStep::has(std::string_view key) const {
  return std::ranges::any_of(fields, [&](const auto& field) { return field.first == key; });
}

std::string LuaStep::text(const std::string& indent) const {
  std::string lines = note.empty() ? "" : comment(note, indent);
  std::string line = fmt::format("{}{{ {}", indent, literal(verb));
  if (!subject.empty()) line += ", " + literal(subject);
  for (const auto& [key, value] : fields) {
    const auto field = fmt::format(" {} = {}", key, value);
    line += ",";
    if (line.size() + field.size() + 3 > line_width)
      lines += std::exchange(line, indent + "   ") + "\n";
    line += field;
  }
  if (inner.empty()) return lines + line + " }";
  lines += line + ",\n";
  for (const auto& step : inner) lines += step.text(indent + "  ") + ",\n";
  return lines + indent + "}";
}

}  // namespace jalad::compiler
