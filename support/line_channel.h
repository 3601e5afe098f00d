#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace jalad::support {

/// Lines of text to and from another program. No call waits beyond its deadline, whatever that
/// program does.
class LineChannel {
 public:
  using Deadline = std::chrono::steady_clock::time_point;

  /// The descriptors become the channel's own. Any can be -1.
  struct Ends {
    int from = -1;
    int to = -1;
    int remarks = -1;  ///< Its standard error, which is passed on to ours.
  };

  explicit LineChannel(Ends ends);
  LineChannel(const LineChannel&) = delete;
  LineChannel& operator=(const LineChannel&) = delete;
  ~LineChannel();

  /// The line goes out during the calls below. It is dropped if the other has stopped listening.
  void send(std::string_view line);
  /// Whether all that was sent has gone out by `deadline`.
  bool flush(Deadline deadline);

  /// The next line, or nothing at `deadline` or after the last. Of a line that is longer than
  /// `longest`, only somewhat more than that is read.
  std::optional<std::string> read_line(Deadline deadline, std::size_t longest = std::string::npos);
  /// Whether the other will send no more.
  [[nodiscard]] bool closed() const { return ends_.from < 0; }

  /// Ends the other's input, and waits until its output and its remarks have ended too. Says
  /// whether they have by `deadline`.
  bool hang_up(Deadline deadline);

  /// The last line of its remarks that is not blank.
  [[nodiscard]] std::string last_remark() const;

 private:
  /// Waits until something can be read or written, and does so. False at `deadline`.
  bool exchange(Deadline deadline, bool reading);

  Ends ends_;
  std::string unread_;
  std::string unsent_;
  std::string remarks_;  // Only the latest.
};

}  // namespace jalad::support
