#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace jalad::stratagus_bridge {

/// A child process whose output is read by line. It is killed on destruction, and by the kernel if
/// the thread that started it ends first, so it never outlives Jalad.
class Process {
 public:
  /// `environment` holds NAME=value entries that go before Jalad's own.
  Process(std::vector<std::string> command, std::vector<std::string> environment,
          const support::Path& folder);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The next line of its standard output or error, or nothing at `deadline` or once it has ended.
  std::optional<std::string> read_line(std::chrono::steady_clock::time_point deadline);

  /// How it ended, such as "crashed (Segmentation fault)"; nothing while it runs.
  std::optional<std::string> ending();
  bool exited_normally() { return ending() && status_ == 0; }

 private:
  pid_t pid_ = -1;
  int terminal_ = -1;
  bool closed_ = false;
  int status_ = 0;
  std::string unread_;
  std::optional<std::string> ending_;
};

}  // namespace jalad::stratagus_bridge
