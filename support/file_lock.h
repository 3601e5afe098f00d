#pragma once

#include <functional>

#include "support/files.h"

namespace jalad::support {

/// Lets one process at a time do something. The lock ends with its holder, however that ends.
class FileLock {
 public:
  /// Makes the file if need be. If another has the lock, it calls `on_wait` and waits.
  FileLock(const Path& file, const std::function<void()>& on_wait);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

 private:
  int descriptor_;
};

}  // namespace jalad::support
