#include "stratagus_bridge/shared_core.h"

namespace jalad::stratagus_bridge {
namespace {

constexpr int turns_together = 64;

}  // namespace

// A system that refuses any of this only makes the game slower.

SharedCore::SharedCore(pid_t other) : other_(other) {
  sched_getaffinity(0, sizeof allowed_, &allowed_);
}

SharedCore::~SharedCore() { sched_setaffinity(0, sizeof allowed_, &allowed_); }

void SharedCore::confine(const cpu_set_t& cores) const {
  for (const pid_t one : {0, other_}) sched_setaffinity(one, sizeof cores, &cores);
}

void SharedCore::next_turn() {
  turn_ = (turn_ + 1) % turns_together;
  if (turn_ == 0) confine(allowed_);
  if (turn_ != 1) return;
  cpu_set_t present{};
  CPU_SET(sched_getcpu(), &present);
  confine(present);
}

}  // namespace jalad::stratagus_bridge
