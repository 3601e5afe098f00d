#include "tests/helpers/program.h"

#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "support/installation.h"
#include "support/temporary_folder.h"

namespace jalad::tests {

Exit shell(const std::string& command) {
  const support::TemporaryFolder folder;
  const int status = std::system(
      fmt::format("({}) >{} 2>{}", command, quoted(folder / "out"), quoted(folder / "err"))
          .c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, support::read_text(folder / "out"),
          support::read_text(folder / "err")};
}

Exit jalad(const std::string& arguments) {
  return shell("cd / && " + quoted(JALAD_PROGRAM) + " " + arguments);
}

std::string quoted(const support::Path& path) { return "'" + path.string() + "'"; }

std::string install_mock(const support::Path& folder, const std::string& fault) {
  for (const char* file : {"scripts/stratagus.lua", "scripts/wc2-config.lua", "graphics/none"})
    support::write_file(folder / "data" / file, "");
  support::write_file(
      folder / "stratagus",
      fmt::format("#!/bin/sh\necho $$ >{}\nexec {} {} {} \"$@\"\n", quoted(folder / "pid"),
                  JALAD_LUA, quoted(support::bundled("tests/stratagus_bridge/mock_stratagus.lua")),
                  fault));
  std::filesystem::permissions(folder / "stratagus", std::filesystem::perms::owner_all);
  return fmt::format(" --engine stratagus --stratagus {} --wargus-data {} ",
                     quoted(folder / "stratagus"), quoted(folder / "data"));
}

}  // namespace jalad::tests
