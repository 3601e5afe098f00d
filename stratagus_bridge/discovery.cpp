#include "stratagus_bridge/discovery.h"

#include <unistd.h>

#include <algorithm>

#include "support/file_names.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::stratagus_bridge {
namespace {

namespace fs = std::filesystem;
using support::Path;

Path user_folder() { return Path(support::environment("HOME")) / ".stratagus"; }

Path find_program() {
  const auto folders = support::environment("PATH") + ":/usr/local/games:/usr/games";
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
    if (support::format_of(entry) == ".log") logs.push_back(entry.path());
  }
  std::sort(logs.begin(), logs.end());
  return logs;
}

}  // namespace jalad::stratagus_bridge
