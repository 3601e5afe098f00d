#include "stratagus_bridge/process.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>

#include "support/error.h"

namespace jalad::stratagus_bridge {
namespace {

constexpr int cannot_run = 127;

std::vector<char*> pointers(std::vector<std::string>& strings) {
  std::vector<char*> result;
  result.reserve(strings.size() + 1);
  for (auto& string : strings) result.push_back(string.data());
  result.push_back(nullptr);
  return result;
}

/// Our end and the child's, which is -1 if it could not be made.
using Ends = std::array<int, 2>;

Ends open_terminal() {
  const int ours = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC);
  std::array<char, 64> name{};
  const bool opened = ours >= 0 && grantpt(ours) == 0 && unlockpt(ours) == 0 &&
                      ptsname_r(ours, name.data(), name.size()) == 0;
  const int theirs = opened ? open(name.data(), O_RDWR | O_NOCTTY | O_CLOEXEC) : -1;
  if (termios mode{}; theirs >= 0 && tcgetattr(theirs, &mode) == 0) {
    cfmakeraw(&mode);
    tcsetattr(theirs, TCSANOW, &mode);
  }
  return {ours, theirs};
}

Ends open_pipe() {
  Ends ends{};
  return pipe2(ends.data(), O_CLOEXEC) == 0 ? ends : Ends{-1, -1};
}

}  // namespace

long Process::held_back() { return sysconf(_SC_PAGESIZE); }

Process::Process(std::vector<std::string> command, std::vector<std::string> environment,
                 const support::Path& folder, Output output) {
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  const auto arguments = pointers(command);
  const auto variables = pointers(environment);

  const auto [ours, theirs] = output == Output::pipe ? open_pipe() : open_terminal();
  output_ = ours;
  const pid_t parent = getpid();
  if (theirs >= 0) pid_ = fork();
  if (pid_ == 0) {
    const rlimit no_core{};
    if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent &&
        chdir(folder.c_str()) == 0) {
      setrlimit(RLIMIT_CORE, &no_core);
      for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(theirs, stream);
      execve(arguments[0], arguments.data(), variables.data());
    }
    _exit(cannot_run);
  }
  const int cause = errno;
  close(theirs);
  if (pid_ > 0) return;
  close(output_);
  throw support::EngineError("cannot start {}: {}", command[0], std::strerror(cause));
}

Process::~Process() {
  if (!ending_) {
    kill(pid_, SIGKILL);
    waitpid(pid_, nullptr, 0);
  }
  close(output_);
}

std::optional<std::string> Process::read_line(std::chrono::steady_clock::time_point deadline) {
  std::size_t end = unread_.find('\n');
  while (end == std::string::npos) {
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    if (closed_ || left.count() <= 0) return std::nullopt;
    pollfd readable{output_, POLLIN, 0};
    if (poll(&readable, 1, static_cast<int>(std::min<long>(left.count(), 1000))) <= 0) continue;
    std::array<char, 8192> block;
    const auto got = read(output_, block.data(), block.size());
    const auto searched = unread_.size();
    if (got > 0) {
      unread_.append(block.data(), got);
    } else if (got == 0 || errno != EINTR) {
      closed_ = true;
      unread_ += '\n';
    }
    end = unread_.find('\n', searched);
  }
  std::string line = unread_.substr(0, end);
  unread_.erase(0, end + 1);
  return line;
}

std::optional<std::string> Process::ending() {
  if (ending_ || waitpid(pid_, &status_, closed_ ? 0 : WNOHANG) != pid_) return ending_;
  if (WIFSIGNALED(status_)) {
    ending_ = fmt::format("crashed ({})", strsignal(WTERMSIG(status_)));
  } else if (WEXITSTATUS(status_) == cannot_run) {
    ending_ = "could not be run";
  } else {
    ending_ = fmt::format("exited with status {}", WEXITSTATUS(status_));
  }
  return ending_;
}

}  // namespace jalad::stratagus_bridge
