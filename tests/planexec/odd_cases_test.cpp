// Behaviors that are valid, but that nobody would write on purpose.

#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

struct OddCases : testing::Test, Rehearsal {
  OddCases() { engine.world.state.players[0].stock = {20'000, 20'000}; }
};

TEST_F(OddCases, AWordWhereANumberBelongsRulesTheBehaviorOut) {
  for (const std::string step : {"train worker up to $n", "achieve economy($n)",
                                 "hold cue cycle > $n", "attack all with $n melee"}) {
    Rehearsal game;
    game.run("goal rush(n) means enemies(all) == 0 behavior b for rush($n) { " + step +
                 " } behavior w for win { achieve rush(size) }",
             60);
    EXPECT_EQ(game.events<traces::Retrieval>().at(1).candidates.at(0).excluded,
              "'size' stands where it needs a number");
  }
}

TEST_F(OddCases, AQueueForEverMoreDoesNotStallABeat) {
  std::erase_if(engine.world.state.units,
                [](const auto& unit) { return rules()[unit.type].is_mine(); });
  run_steps("queue { train worker up to 1000000000 }", 300);
  EXPECT_GT(count("worker"), 4);
}

TEST_F(OddCases, ManyParallelBlocksAreLookedAheadThrough) {
  std::string blocks;
  for (int i = 0; i < 20; ++i)
    blocks +=
        "parallel { achieve have(5, worker) achieve have(6, worker) achieve have(3, farm) achieve "
        "have(4, farm) } ";
  run("goal ready means count(barracks) >= 1 behavior wide for have(1, barracks) { " + blocks +
          "build barracks } behavior w for win { achieve ready hold cue cycle < 0 }",
      2500);
  EXPECT_EQ(count("barracks"), 1);
}

TEST_F(OddCases, WithNoSecondAttemptsARepeatThatActsGoesOn) {
  config.planner.execution.attempts = 0;
  run_steps("repeat until count(worker) >= 7 { train worker }");
  EXPECT_THAT(history("repeat until count(worker) >= 7"), testing::EndsWith("done"));
}

}  // namespace
}  // namespace jalad::tests
