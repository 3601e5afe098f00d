#include "support/line_channel.h"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <iostream>
#include <span>
#include <thread>
#include <utility>

namespace jalad::support {
namespace {

constexpr std::size_t remarks_kept = 400;
constexpr std::chrono::microseconds quick_answer{300};

void shut(int& descriptor) {
  if (descriptor >= 0) close(std::exchange(descriptor, -1));
}

/// A quick answer comes sooner than a core that has gone to sleep would wake.
bool soon_ready(std::span<pollfd> awaited) {
  const auto until = std::chrono::steady_clock::now() + quick_answer;
  while (poll(awaited.data(), awaited.size(), 0) <= 0) {
    if (std::chrono::steady_clock::now() > until) return false;
    std::this_thread::yield();
  }
  return true;
}

/// Adds what has arrived to `text`, or shuts the descriptor at its end.
void take_in(int& descriptor, std::string& text) {
  std::array<char, 8192> block;
  const auto got = read(descriptor, block.data(), block.size());
  if (got > 0) {
    text.append(block.data(), got);
  } else if (got == 0 || errno != EINTR) {
    shut(descriptor);
  }
}

}  // namespace

LineChannel::LineChannel(Ends ends) : ends_(ends) {
  // Writing to a program that has just died must not end ours.
  if (ends.to >= 0) std::signal(SIGPIPE, SIG_IGN);
}

LineChannel::~LineChannel() {
  for (int* descriptor : {&ends_.from, &ends_.to, &ends_.remarks}) shut(*descriptor);
}

void LineChannel::send(std::string_view line) {
  if (ends_.to >= 0) unsent_.append(line).push_back('\n');
}

bool LineChannel::exchange(Deadline deadline, bool reading) {
  const auto left =
      std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
  if (left.count() <= 0) return false;
  std::array<pollfd, 3> ready{{{reading ? ends_.from : -1, POLLIN, 0},
                               {unsent_.empty() ? -1 : ends_.to, POLLOUT, 0},
                               {ends_.remarks, POLLIN, 0}}};
  const auto patience = static_cast<int>(std::min<long>(left.count(), 1000));
  if (!(ends_.to >= 0 && soon_ready(ready)) && poll(ready.data(), ready.size(), patience) <= 0)
    return true;
  if (ready[0].revents != 0) take_in(ends_.from, unread_);
  if (ready[1].revents != 0) {
    // A pipe that is ready takes this much without blocking.
    const auto put =
        write(ends_.to, unsent_.data(), std::min<std::size_t>(unsent_.size(), PIPE_BUF));
    if (put < 0 && errno != EINTR) shut(ends_.to);
    unsent_.erase(0, ends_.to < 0 ? std::string::npos : std::max<long>(put, 0));
  }
  if (ready[2].revents != 0) {
    const auto known = remarks_.size();
    take_in(ends_.remarks, remarks_);
    std::cerr << std::string_view(remarks_).substr(known);
    remarks_.erase(0, remarks_.size() - std::min(remarks_.size(), remarks_kept));
  }
  return true;
}

bool LineChannel::flush(Deadline deadline) {
  while (!unsent_.empty()) {
    if (!exchange(deadline, false)) return false;
  }
  return true;
}

std::optional<std::string> LineChannel::read_line(Deadline deadline, std::size_t longest) {
  auto end = unread_.find('\n');
  while (end == std::string::npos && !closed() && unread_.size() <= longest) {
    const auto searched = unread_.size();
    if (!exchange(deadline, true)) return std::nullopt;
    end = unread_.find('\n', searched);
  }
  if (unread_.empty()) return std::nullopt;
  auto line = unread_.substr(0, end);
  unread_.erase(0, line.size() + 1);
  return line;
}

bool LineChannel::hang_up(Deadline deadline) {
  while (!unsent_.empty() || !closed() || ends_.remarks >= 0) {
    if (unsent_.empty()) shut(ends_.to);
    if (!exchange(deadline, true)) return false;
    unread_.clear();
  }
  return true;
}

std::string LineChannel::last_remark() const {
  const auto text = remarks_.substr(0, remarks_.find_last_not_of(" \r\n") + 1);
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace jalad::support
