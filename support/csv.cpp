#include "support/csv.h"

#include "support/encodings.h"
#include "support/text.h"

namespace jalad::support {
namespace {

std::string cell(const Json& value) {
  const auto* text = std::get_if<std::string>(&value.value());
  if (text == nullptr) return value.is_null() ? "" : value.dump();
  const std::string mark = text->find_first_of("=+-@\t\r") == 0 ? "'" : "";
  if (text->find_first_of(",;\"\t\r\n") == std::string::npos) return mark + *text;
  std::string quoted = '"' + mark;
  for (const char c : *text) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string csv_line(const Json::Array& cells) {
  std::vector<std::string> parts;
  parts.reserve(cells.size());
  for (const auto& value : cells) parts.push_back(cell(value));
  return as_utf8(join(parts, ",")) + "\r\n";
}

}  // namespace jalad::support
