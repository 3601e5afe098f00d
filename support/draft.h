#pragma once

#include "support/files.h"

namespace jalad::support {

/// The next contents of a file, beside it and with the same extension, until they are whole. For a
/// device or a pipe, which cannot be replaced, it is the file itself.
class Draft {
 public:
  /// Makes the folders above the file. Throws OutputError if the file is an input of the command.
  explicit Draft(Path file);
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  /// Removes a draft that has been neither finished nor kept.
  ~Draft();

  /// Where to write. Nothing is there at first.
  [[nodiscard]] const Path& path() const { return path_; }
  /// Throws OutputError, which names the file and not the draft. `cause` is as errno gives it.
  [[noreturn]] void fail(int cause) const;

  /// Waits until what was written is on the disk.
  void flush() const;
  /// Puts it in the file's place. The file keeps its permissions, and a link to it stays one.
  void finish();
  void keep() { settled_ = true; }

 private:
  Path file_;
  Path path_;
  bool settled_ = false;
};

}  // namespace jalad::support
