#include "support/json_lines.h"

#include <cstring>
#include <fstream>

#include "support/error.h"
#include "support/text.h"

namespace jalad::support {

std::string read_json_lines(const Path& path, const std::function<void(const Json&)>& take) {
  auto text = read_text(path);
  text.erase(text.rfind('\n') + 1);
  int number = 0;
  for (const auto line : split(text, '\n')) {
    ++number;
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

void append_json_line(const Path& path, const Json& line) {
  if (!(std::ofstream(path, std::ios::app) << line.dump() + "\n" << std::flush))
    throw OutputError("{}: cannot write it: {}", path.string(), std::strerror(errno));
}

}  // namespace jalad::support
