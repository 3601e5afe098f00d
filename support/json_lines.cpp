#include "support/json_lines.h"

#include <cstring>
#include <fstream>

#include "support/error.h"
#include "support/input_guard.h"

namespace jalad::support {

std::string read_json_lines(const Path& path, const std::function<void(const Json&)>& take) {
  allow_rewriting(path);
  auto text = read_text(path);
  text.erase(text.rfind('\n') + 1);
  int number = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const auto line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    check_line(path, ++number, line.size());
    if (line.empty()) continue;
    const auto json = Json::parse(line, path.string(), number);
    try {
      take(json);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", path.string(), number, error.what());
    }
  }
  return text;
}

void check_line(const Path& path, long number, std::size_t size) {
  if (size > largest_record)
    throw InputError(
        "{}:{}: this line is beyond the limit of {} MiB; see that it is the right file",
        path.string(), number, largest_record >> 20);
}

void append_json_line(const Path& path, const Json& line) {
  if (!(std::ofstream(path, std::ios::app) << line.dump() + "\n" << std::flush))
    throw OutputError("{}: cannot write it: {}", path.string(), std::strerror(errno));
}

}  // namespace jalad::support
