#pragma once

#include <string>

#include "support/json.h"

namespace jalad::tests {

struct Exit {
  int code = 0;
  std::string out;
  std::string err;

  [[nodiscard]] support::Json json() const { return support::Json::parse(out, "stdout"); }
};

Exit shell(const std::string& command);
/// Runs the program from the root folder. `arguments` are read by the shell.
Exit jalad(const std::string& arguments);
std::string quoted(const support::Path& path);

/// Writes an executable that stands in for Stratagus by running the bridge's Lua under Lua 5.1
/// with mock_stratagus.lua, and a data folder for it. Gives the options that name them.
std::string install_mock(const support::Path& folder, const std::string& fault = "none");

}  // namespace jalad::tests
