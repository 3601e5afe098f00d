#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::ElementsAre;

/// Workers and a stock, with no building.
struct Opening : testing::Test, Rehearsal {
  void start(int workers, int gold, int wood) {
    auto& world = engine.world = World();
    world.paint({{0, 14}, 4}, game::Ground::forest);
    world.add("unit-gold-mine", game::neutral_slot, {0, 0});
    for (int i = 0; i < workers; ++i) world.add("worker", 0, {4 + i, 10});
    world.add("hall", 1, {26, 26});
    world.state.players[0].stock = {gold, wood};
    world.count_food();
  }
  /// What was ordered, each the first time.
  [[nodiscard]] std::vector<std::string> firsts() const {
    std::vector<std::string> roles;
    for (const auto& role : ordered()) {
      if (!game::contains(roles, role)) roles.push_back(role);
    }
    return roles;
  }
};

constexpr auto hall_last = "build barracks up to 1 build farm up to 1 build hall up to 1";

TEST_F(Opening, APlanCanPutOtherThingsBeforeItsHall) {
  start(1, 10'000, 3000);
  run_steps(hall_last, 2400);
  EXPECT_THAT(firsts(), ElementsAre("barracks", "farm", "hall"));
}

TEST_F(Opening, ButNotWhatWouldLeaveTooLittleForIt) {
  start(1, 2000, 1400);
  run_steps(hall_last, 1800);
  EXPECT_THAT(firsts(), ElementsAre("barracks", "hall"));
}

TEST_F(Opening, APlanWithoutAStepForItsHallGetsThatFirst) {
  start(1, 10'000, 3000);
  run_steps("build barracks up to 1", 2000);
  EXPECT_THAT(firsts(), ElementsAre("hall", "barracks"));
}

TEST_F(Opening, ACueForWorkersOutlastsTheBuildingOfTheHall) {
  start(1, 10'000, 3000);
  config.planner.execution.cue_patience = game::Cycle(60);
  run_steps("parallel { train worker up to 3 build mill cue count(worker) >= 3 }", 3600);
  EXPECT_THAT(firsts(), ElementsAre("hall", "farm", "worker", "mill"));
}

TEST_F(Opening, TheOtherWorkersCutWhileTheHallGoesUp) {
  start(4, 2000, 1000);
  int cutters = 0;
  run_steps("train worker up to 8", 1200, [&] {
    if (count("hall") == 0) cutters = engine.world.view().gatherers(game::Resource::wood);
  });
  EXPECT_EQ(cutters, 3);
}

}  // namespace
}  // namespace jalad::tests
