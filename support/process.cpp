#include "support/process.h"

#include <fcntl.h>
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
#include <span>

#include "support/error.h"
#include "support/keeper.h"

namespace jalad::support {
namespace {

constexpr int not_executable = 126;
constexpr int cannot_run = 127;

std::vector<char*> pointers(std::vector<std::string>& strings) {
  std::vector<char*> result;
  result.reserve(strings.size() + 1);
  for (auto& string : strings) result.push_back(string.data());
  result.push_back(nullptr);
  return result;
}

/// The end to read and the end to write, which is -1 if it could not be made.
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
                 const Path& folder, Output output)
    : kept_(output == Output::dialog) {
  for (char** entry = environ; *entry != nullptr; ++entry) environment.emplace_back(*entry);
  const auto arguments = pointers(command);
  const auto variables = pointers(environment);

  const auto out = output == Output::terminal ? open_terminal() : open_pipe();
  const auto in = kept_ ? open_pipe() : Ends{out[1], -1};
  const auto errors = kept_ ? open_pipe() : Ends{-1, out[1]};
  channel_.emplace(LineChannel::Ends{out[0], in[1], errors[0]});
  const std::array streams{in[0], out[1], errors[1]};

  sigset_t all;
  sigset_t usual;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, kept_ ? &all : nullptr, &usual);
  const pid_t parent = getpid();
  if (std::ranges::min(streams) >= 0) pid_ = fork();
  if (pid_ == 0) {
    const rlimit no_core{};
    setrlimit(RLIMIT_CORE, &no_core);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      dup2(streams[stream], stream);
    if (kept_) become_keeper(parent);
    if ((kept_ || (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent)) &&
        chdir(folder.c_str()) == 0)
      execve(arguments[0], arguments.data(), variables.data());
    _exit(cannot_run);
  }
  const int cause = errno;
  pthread_sigmask(SIG_SETMASK, &usual, nullptr);
  for (const int descriptor : std::span(streams).first(kept_ ? streams.size() : 1))
    close(descriptor);
  if (pid_ < 0) throw EngineError("cannot start {}: {}", command[0], std::strerror(cause));
}

Process::~Process() {
  if (ending_) return;
  kill(pid_, kept_ ? SIGTERM : SIGKILL);
  waitpid(pid_, nullptr, 0);
}

bool Process::could_not_run() {
  return ending() && WIFEXITED(status_) &&
         (WEXITSTATUS(status_) == cannot_run || WEXITSTATUS(status_) == not_executable);
}

std::optional<std::string> Process::ending() {
  if (ending_ || waitpid(pid_, &status_, channel_->closed() ? 0 : WNOHANG) != pid_) return ending_;
  if (WIFSIGNALED(status_)) {
    ending_ = fmt::format("crashed ({})", strsignal(WTERMSIG(status_)));
  } else if (WEXITSTATUS(status_) == cannot_run) {
    ending_ = "could not be run";
  } else {
    ending_ = fmt::format("exited with status {}", WEXITSTATUS(status_));
  }
  return ending_;
}

}  // namespace jalad::support
