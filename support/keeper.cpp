#include "support/keeper.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <cstdlib>

// The parent has threads, so nothing here may allocate or take a lock.
namespace jalad::support {
namespace {

/// Kills and reaps some of our children, and says whether there were any.
bool kill_children() {
  std::array<char, 4096> list{};
  const int file = open("/proc/thread-self/children", O_RDONLY);
  const char* end = list.data() + std::max<long>(0, read(file, list.data(), list.size()));
  close(file);
  bool any = false;
  for (const char* next = list.data(); next < end; ++next) {
    pid_t child = 0;
    next = std::from_chars(next, end, child).ptr;
    // A space follows each number that the list has whole.
    if (next < end && child > 0 && kill(child, SIGKILL) == 0)
      any |= waitpid(child, nullptr, 0) == child;
  }
  return any;
}

/// Meanwhile it reaps the orphans that end. The process itself is left to be reaped.
void wait_for(pid_t process) {
  sigset_t awaited;
  sigemptyset(&awaited);
  for (const int number : {SIGCHLD, SIGTERM}) sigaddset(&awaited, number);
  for (;;) {
    siginfo_t ended{};
    waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == process) return;
    if (ended.si_pid != 0) {
      waitpid(ended.si_pid, nullptr, 0);
    } else if (sigwaitinfo(&awaited, nullptr) == SIGTERM) {
      return;
    }
  }
}

void unblock_signals() {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

}  // namespace

void become_keeper(pid_t parent) {
  // In a group of its own, it outlives a signal to the parent's whole group.
  setpgid(0, 0);
  prctl(PR_SET_NAME, "keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if (prctl(PR_SET_PDEATHSIG, SIGTERM) != 0 || getppid() != parent) _exit(EXIT_FAILURE);
  closefrom(STDERR_FILENO + 1);
  std::signal(SIGCHLD, SIG_DFL);
  const pid_t process = fork();
  if (process < 0) _exit(EXIT_FAILURE);
  if (process == 0) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    std::signal(SIGPIPE, SIG_DFL);
    unblock_signals();
    return;
  }
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  wait_for(process);
  for (const pid_t target : {-process, process}) kill(target, SIGKILL);
  int status = 0;
  waitpid(process, &status, 0);
  // The children of those that die become ours.
  while (kill_children()) continue;
  if (WIFSIGNALED(status)) {
    std::signal(WTERMSIG(status), SIG_DFL);
    unblock_signals();
    raise(WTERMSIG(status));
  }
  _exit(WEXITSTATUS(status));
}

}  // namespace jalad::support
