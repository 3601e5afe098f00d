#include "ide/request.h"

#include <cstdio>

namespace jalad::ide {

Json problem(const support::InputError& error, const std::string& source) {
  std::string message = error.what();
  int line = 1;
  int column = 1;
  int length = 0;
  if (message.starts_with(source) &&
      std::sscanf(message.c_str() + source.size(), ":%d:%d: %n", &line, &column, &length) == 2)
    message.erase(0, source.size() + length);
  return Json::object({{"line", line}, {"column", column}, {"message", message}});
}

}  // namespace jalad::ide
