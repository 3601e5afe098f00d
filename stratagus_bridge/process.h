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
  /// What it writes to. A pipe is much the quicker, but there its C library holds back up to
  /// held_back() bytes of standard output.
  enum class Output { terminal, pipe };
  static long held_back();

  /// `environment` holds NAME=value entries that go before Jalad's own.
  Process(std::vector<std::string> command, std::vector<std::string> environment,
          const support::Path& folder, Output output = Output::terminal);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The next line of its standard output or error, or nothing at `deadline` or once it has ended.
  std::optional<std::string> read_line(std::chrono::steady_clock::time_point deadline);

  [[nodiscard]] pid_t id() const { return pid_; }

  /// How it ended, such as "crashed (Segmentation fault)"; nothing while it runs.
  std::optional<std::string> ending();
  bool exited_normally() { return ending() && status_ == 0; }

 private:
  pid_t pid_ = -1;
  int output_ = -1;
  bool closed_ = false;
  int status_ = 0;
  std::string unread_;
  std::optional<std::string> ending_;
};

}  // namespace jalad::stratagus_bridge
