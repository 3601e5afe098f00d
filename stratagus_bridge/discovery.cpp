#include "stratagus_bridge/discovery.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>

#include "support/text.h"

namespace jalad::stratagus_bridge {
namespace {

namespace fs = std::filesystem;
using support::Path;

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Path user_folder() { return Path(variable("HOME")) / ".stratagus"; }

Path find_program() {
  const auto folders = variable("PATH") + ":/usr/local/games:/usr/games";
  for (const auto folder : support::split(folders, ':')) {
    auto program = Path(folder) / "stratagus";
    std::error_code ignored;
    if (program.is_absolute() && fs::is_regular_file(program, ignored) &&
        access(program.c_str(), X_OK) == 0)
      return program;
  }
  return {};
}

Path find_data() {
  for (const Path& folder :
       {user_folder() / "data.Wargus", Path("/usr/local/share/games/stratagus/wargus"),
        Path("/usr/share/games/stratagus/wargus")}) {
    // This script is written when the art is extracted, so a folder without it cannot be played.
    if (std::error_code ignored; fs::exists(folder / "scripts/wc2-config.lua", ignored))
      return folder;
  }
  return {};
}

}  // namespace

Installation find_installed(Installation given) {
  if (given.program.empty()) given.program = find_program();
  if (given.data.empty()) given.data = find_data();
  return given;
}

Path log_folder() { return user_folder() / "wc2/logs"; }

std::vector<Path> find_logs() {
  std::vector<Path> logs;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(log_folder(), absent)) {
    const auto name = entry.path().filename().string();
    if (name.ends_with(".log") || name.ends_with(".log.gz")) logs.push_back(entry.path());
  }
  std::sort(logs.begin(), logs.end());
  return logs;
}

}  // namespace jalad::stratagus_bridge
