#pragma once

#include <sched.h>
#include <sys/types.h>

namespace jalad::stratagus_bridge {

/// Keeps the calling thread, and a process that it takes turns with, on one core. The two never run
/// at once, and waking another core takes longer than a turn's work. Every so often they are let go
/// for a turn, so that the system can move them to a core that is free.
class SharedCore {
 public:
  explicit SharedCore(pid_t other);
  SharedCore(const SharedCore&) = delete;
  SharedCore& operator=(const SharedCore&) = delete;
  /// The thread gets back the cores that it had.
  ~SharedCore();

  void next_turn();

 private:
  void confine(const cpu_set_t& cores) const;

  pid_t other_;
  cpu_set_t allowed_{};
  int turn_ = 0;
};

}  // namespace jalad::stratagus_bridge
