#include "support/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

#include "support/error.h"

namespace jalad::support {

FileLock::FileLock(const Path& file, const std::function<void()>& on_wait)
    : descriptor_(open(file.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  if (descriptor_ >= 0) {
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
    if (errno == EWOULDBLOCK) on_wait();
    if (flock(descriptor_, LOCK_EX) == 0) return;
  }
  const int cause = errno;
  if (descriptor_ >= 0) close(descriptor_);
  throw OutputError("{}: cannot lock it: {}", file.string(), std::strerror(cause));
}

FileLock::~FileLock() { close(descriptor_); }

}  // namespace jalad::support
