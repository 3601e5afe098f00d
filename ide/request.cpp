#include "ide/request.h"

#include <boost/beast/core/detail/base64.hpp>
#include <cstdio>

namespace jalad::ide {

std::string bytes_in(std::string_view base64) {
  std::string bytes(base64.size(), '\0');
  const auto [written, read] =
      boost::beast::detail::base64::decode(bytes.data(), base64.data(), base64.size());
  if (base64.find_first_not_of('=', read) != std::string_view::npos)
    throw support::InputError("a file must be given in base64");
  bytes.resize(written);
  return bytes;
}

Json problem(const support::InputError& error, const std::string& source) {
  std::string message = error.what();
  int line = 1;
  int column = 1;
  if (message.starts_with(source)) {
    const char* rest = message.c_str() + source.size();
    int length = 0;
    if (std::sscanf(rest, ":%d:%d: %n", &line, &column, &length) == 2 ||
        std::sscanf(rest, ":%d: %n", &line, &length) == 1)
      message.erase(0, source.size() + length);
  }
  return Json::object({{"line", line}, {"column", column}, {"message", message}});
}

}  // namespace jalad::ide
