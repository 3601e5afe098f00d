#include "stratagus_bridge/shared_core.h"

#include <gtest/gtest.h>

#include "stratagus_bridge/process.h"

namespace jalad::tests {
namespace {

int cores_of(pid_t process) {
  cpu_set_t cores{};
  EXPECT_EQ(sched_getaffinity(process, sizeof cores, &cores), 0);
  return CPU_COUNT(&cores);
}

TEST(SharedCore, HoldsBothToOneCoreLetsThemGoNowAndThenAndLeavesTheThreadAsItWas) {
  const int all = cores_of(0);
  if (all == 1) GTEST_SKIP() << "there is only one core";
  const stratagus_bridge::Process other({"/bin/sleep", "60"}, {}, "/");
  {
    stratagus_bridge::SharedCore core(other.id());
    std::map<int, int> turns;
    for (int turn = 0; turn < 200; ++turn) {
      core.next_turn();
      EXPECT_EQ(cores_of(0), cores_of(other.id()));
      ++turns[cores_of(0)];
    }
    EXPECT_GT(turns[1], 190);
    EXPECT_GT(turns[all], 1);
  }
  EXPECT_EQ(cores_of(0), all);
}

}  // namespace
}  // namespace jalad::tests
