#pragma once

#include <sys/types.h>

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "support/files.h"
#include "support/line_channel.h"

namespace jalad::support {

/// A child process whose output is read by line. It is killed on destruction, and by the kernel if
/// the thread that started it ends first, so it never outlives Jalad.
class Process {
 public:
  /// What it writes to. A pipe is much the quicker, but there its C library holds back up to
  /// held_back() bytes of standard output. A `dialog` is for a user's program: each of its three
  /// streams has a pipe, and all that it starts ends with it, as keeper.h says.
  enum class Output { terminal, pipe, dialog };
  static long held_back();

  /// `environment` holds NAME=value entries that go before Jalad's own.
  Process(std::vector<std::string> command, std::vector<std::string> environment,
          const Path& folder, Output output = Output::terminal);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// The next line of its standard output or error, or nothing at `deadline` or once it has ended.
  std::optional<std::string> read_line(LineChannel::Deadline deadline) {
    return channel_->read_line(deadline);
  }
  LineChannel& channel() { return *channel_; }

  [[nodiscard]] pid_t id() const { return pid_; }

  /// How it ended, such as "crashed (Segmentation fault)"; nothing while it runs. Once its output
  /// has ended, this waits for it.
  std::optional<std::string> ending();
  bool exited_normally() { return ending() && status_ == 0; }
  /// Whether it has ended as a shell does that cannot find or run its command.
  bool could_not_run();

 private:
  pid_t pid_ = -1;
  bool kept_;
  int status_ = 0;
  std::optional<LineChannel> channel_;
  std::optional<std::string> ending_;
};

}  // namespace jalad::support
