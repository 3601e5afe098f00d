#include "support/draft.h"

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.h"
#include "support/input_guard.h"

namespace jalad::support {

namespace fs = std::filesystem;

Draft::Draft(Path file) : file_(std::move(file)), path_(file_) {
  claim_output(file_);
  std::error_code ignored;
  if (file_.has_parent_path()) fs::create_directories(file_.parent_path(), ignored);
  if (fs::is_other(file_, ignored)) {
    settled_ = true;
    return;
  }
  if (fs::exists(file_, ignored) && fs::is_symlink(file_, ignored)) file_ = fs::canonical(file_);
  const auto stem = fmt::format("{}.{}", file_.string(), gettid());
  const auto ending = ".part" + file_.extension().string();
  path_ = stem + ending;
  // In a container, a run that was killed had the same thread's number.
  for (int number = 2; fs::exists(path_, ignored); ++number)
    path_ = fmt::format("{}-{}{}", stem, number, ending);
}

Draft::~Draft() {
  if (!settled_) unlink(path_.c_str());
}

void Draft::fail(int cause) const {
  throw OutputError("{}: cannot write it: {}", file_.string(), std::strerror(cause));
}

void Draft::flush() const {
  if (path_ == file_) return;
  const int descriptor = open(path_.c_str(), O_RDONLY | O_CLOEXEC);
  const int cause = descriptor < 0 || fsync(descriptor) != 0 ? errno : 0;
  if (descriptor >= 0) close(descriptor);
  if (cause != 0 && cause != EINVAL) fail(cause);
}

void Draft::finish() {
  if (path_ == file_) return;
  // Without this, a power cut after the renaming could leave neither the old file nor the new.
  flush();
  std::error_code error;
  if (const auto old = fs::status(file_, error); is_regular_file(old))
    fs::permissions(path_, old.permissions(), error);
  fs::rename(path_, file_, error);
  if (error) fail(error.value());
  settled_ = true;
  allow_rewriting(file_);
}

}  // namespace jalad::support
