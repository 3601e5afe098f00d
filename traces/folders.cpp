#include "traces/folders.h"

#include <algorithm>

#include "support/error.h"
#include "support/file_names.h"

namespace jalad::traces {
namespace {

namespace fs = std::filesystem;
using support::Path;

}  // namespace

bool is_trace(const Path& file) {
  const auto folder = file.parent_path();
  return support::format_of(file) == ".jsonl" &&
         !(folder.filename() == "games" && fs::exists(folder.parent_path() / "manifest.json"));
}

bool is_replay(const Path& file) {
  return support::format_of(file) == ".log" || support::format_of(file) == ".sav";
}

std::vector<Path> find_games(const std::vector<Path>& paths, bool replays) {
  std::vector<Path> files;
  for (const auto& path : paths) {
    if (!fs::is_directory(path)) {
      files.push_back(path);
      continue;
    }
    const auto before = std::ssize(files);
    for (const auto& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied)) {
      if (!entry.is_directory() && !support::is_draft(entry) &&
          (is_trace(entry) || (replays && is_replay(entry))))
        files.push_back(entry.path());
    }
    if (std::ssize(files) == before) {
      throw support::InputError(
          "{}: no games here; a trace's name ends in .jsonl or .jsonl.zst{}", path.string(),
          replays ? ", a replay's in .log, and a saved game's in .sav.gz" : "");
    }
    std::sort(files.begin() + before, files.end());
  }
  return files;
}

}  // namespace jalad::traces
