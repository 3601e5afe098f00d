#include "ide/workspace.h"

#include <sys/stat.h>

#include <algorithm>

#include "ide/advice.h"
#include "ide/trash.h"
#include "support/error.h"
#include "support/file_names.h"
#include "support/text.h"

namespace jalad::ide {
namespace {

namespace fs = std::filesystem;
using support::InputError;

constexpr int deepest_folder = 4;

}  // namespace

Workspace::Workspace(const Path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (!error) folder_ = fs::canonical(folder, error);
  if (error)
    throw InputError("{}: it cannot be a workspace: {}; name a folder with --workspace",
                     folder.string(), error.message());
}

Path Workspace::path(const std::string& name) const {
  auto file = (folder_ / name).lexically_normal();
  const auto inside = file.lexically_relative(folder_);
  bool fits = name.find('\0') == std::string::npos && !inside.empty() && inside != "." &&
              *inside.begin() != "..";
  // Not by where a link leads, since one that leads nowhere yet could be written through.
  for (auto part = file; fits && part != folder_; part = part.parent_path()) {
    std::error_code ignored;
    fits = !fs::is_symlink(part, ignored);
  }
  if (!fits) throw InputError("'{}' is not in the workspace; copy it there", name);
  return file;
}

Path Workspace::existing(const std::string& name, bool (*fits)(const Path&),
                         const char* what) const {
  auto file = path(name);
  if (std::error_code ignored; fits(file) && fs::is_regular_file(file, ignored)) return file;
  const auto meant = support::nearest(name, files(fits));
  throw InputError("the workspace has no {} called '{}'{}", what, name,
                   meant ? fmt::format("; did you mean '{}'?", *meant) : "");
}

std::vector<std::string> Workspace::files(bool (*fits)(const Path&)) const {
  std::vector<std::string> names;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder_,
                                              fs::directory_options::skip_permission_denied, error);
       !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
    const auto& file = entry->path();
    const bool hidden = file.filename().string().starts_with('.');
    if (hidden || entry.depth() >= deepest_folder) entry.disable_recursion_pending();
    if (std::error_code ignored; !hidden && fs::is_regular_file(entry->symlink_status(ignored)) &&
                                 !support::is_draft(file) && fits(file))
      names.push_back(file.lexically_relative(folder_));
  }
  std::sort(names.begin(), names.end());
  return names;
}

std::string Workspace::keep_copy(const std::string& name) const {
  return Trash(*this).keep_copy(name);
}

std::string Workspace::free_name(const std::string& name) const {
  const auto stem = (Path(name).parent_path() / support::uncompressed(name).stem()).string();
  auto free = name;
  for (int number = 2; fs::exists(path(free)); ++number)
    free = fmt::format("{}-{}{}", stem, number, name.substr(stem.size()));
  return free;
}

std::string Workspace::shortened(std::string message) const {
  const auto prefix = (folder_ / "").string();
  for (auto at = message.find(prefix); prefix != "/" && at != std::string::npos;
       at = message.find(prefix, at))
    message.erase(at, prefix.size());
  return advice_for_pages(std::move(message));
}

bool is_case_base(const Path& file) { return support::extension_of(file) == ".db"; }

bool is_ai_script(const Path& file) { return support::extension_of(file) == ".lua"; }

std::int64_t modified_at(const Path& file) {
  return std::chrono::duration_cast<std::chrono::milliseconds>(
             std::chrono::file_clock::to_sys(fs::last_write_time(file)).time_since_epoch())
      .count();
}

std::string stamp(const Path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return "";
  return fmt::format("{}-{}-{}.{}", status.st_ino, status.st_size, status.st_mtim.tv_sec,
                     status.st_mtim.tv_nsec);
}

}  // namespace jalad::ide
