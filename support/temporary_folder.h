#pragma once

#include "support/files.h"

namespace jalad::support {

/// A new private folder, removed with everything in it on destruction. If the program is killed
/// first, a later run removes it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const Path& path() const { return path_; }
  Path operator/(const Path& name) const { return path_ / name; }

 private:
  Path path_;
  int lock_ = -1;  ///< Held for as long as the folder is in use.
};

}  // namespace jalad::support
