#include "support/temporary_folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <mutex>

#include "support/error.h"

namespace jalad::support {
namespace {

constexpr std::string_view scratch_prefix = "jalad-scratch-";

/// A descriptor that holds the folder's lock, or -1.
int lock_folder(const Path& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  if (descriptor < 0 || flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
  close(descriptor);
  return -1;
}

void remove_abandoned_folders(const Path& parent) {
  // A folder is unlocked for a moment after it is made, so young ones are left alone.
  constexpr int least_age_seconds = 60;
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(parent, ignored)) {
    struct stat status {};
    if (!entry.path().filename().string().starts_with(scratch_prefix) ||
        lstat(entry.path().c_str(), &status) != 0 || status.st_uid != geteuid() ||
        std::time(nullptr) - status.st_mtime < least_age_seconds) {
      continue;
    }
    if (const int lock = lock_folder(entry.path()); lock >= 0) {
      std::filesystem::remove_all(entry.path(), ignored);
      close(lock);
    }
  }
}

}  // namespace

TemporaryFolder::TemporaryFolder() {
  const auto parent = std::filesystem::absolute(std::filesystem::temp_directory_path());
  static std::once_flag swept;
  std::call_once(swept, remove_abandoned_folders, parent);
  std::string name = parent / fmt::format("{}XXXXXX", scratch_prefix);
  if (mkdtemp(name.data()) == nullptr) {
    throw InputError("{}: cannot make a temporary folder: {}; set TMPDIR to a writable one", name,
                     std::strerror(errno));
  }
  path_ = name;
  lock_ = lock_folder(path_);
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
  if (lock_ >= 0) close(lock_);
}

}  // namespace jalad::support
