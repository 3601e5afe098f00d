// The status transitions of goals, behaviors and blocks, in closed loop with the built-in engine.

#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using traces::Status;

struct Tree : testing::Test, Rehearsal {
  Tree() { config.planner.execution.cue_patience = game::Cycle(100'000); }
  [[nodiscard]] int cycle() const { return engine.state().cycle.count(); }
};

TEST_F(Tree, WithoutACaseForWinningThereIsNoGame) {
  EXPECT_THAT(input_error([&] { run("behavior a for win { disabled hold }"); }),
              HasSubstr("no behavior for 'win'"));
}

TEST_F(Tree, AWinClosesEveryLevel) {
  run("behavior a for win { sequence { train melee up to 3 achieve destroy(all) } } behavior b for "
      "destroy(all) { attack all with 3 melee }");
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_EQ(history("achieve win"), "waiting open running done");
  EXPECT_EQ(history("achieve destroy(all)"), "waiting open running done");
  EXPECT_EQ(history("a"), "waiting running done");
  EXPECT_EQ(history("sequence"), "waiting running done");
  EXPECT_EQ(history("attack all with 3 melee"), "waiting issued running done");
}

TEST_F(Tree, ADrawFailsTheRootAndCancelsTheRest) {
  run_steps("build barracks", 100);
  EXPECT_EQ(history("achieve win"), "waiting open running failed");
  EXPECT_EQ(history("plan"), "waiting running cancelled");
  EXPECT_EQ(history("hold cue cycle < 0"), "waiting cancelled");
}

TEST_F(Tree, ASequenceWaitsAndAParallelBlockDoesNot) {
  engine.world.state.players[0].stock = {9000, 9000, 9000};
  run_steps("parallel { build farm as f build tower train worker after f } build smithy");
  EXPECT_EQ(when("build farm as f", Status::issued), when("build tower", Status::issued));
  EXPECT_EQ(when("train worker after f", Status::issued), when("build farm as f", Status::done));
  EXPECT_EQ(when("build smithy", Status::issued), when("parallel", Status::done));
  EXPECT_EQ(history("parallel"), "waiting running done");
}

TEST_F(Tree, AnAchievedGoalStaysDone) {
  run_steps("achieve have(5, worker)", 900, [&] { cycle() == 301 && kill("worker"); });
  EXPECT_EQ(history("achieve have(5, worker)"), "waiting open running done");
  EXPECT_EQ(count("worker"), 4);
}

TEST_F(Tree, AMaintainedGoalReopensWithoutBlockingAndEndsWithItsParent) {
  run(R"(goal late means cycle > 700
         behavior a for win { achieve late hold cue cycle < 0 }
         behavior b for late { sequence { maintain have(5, worker) } build farm hold cue cycle < 0 })",
      1500, [&] { (cycle() == 301 || cycle() == 901) && kill("worker"); });
  EXPECT_EQ(history("maintain have(5, worker)"),
            "waiting open running holding open running holding done");
  EXPECT_EQ(when("build farm", Status::issued), when("maintain have(5, worker)", Status::holding));
  EXPECT_EQ(count("worker"), 4);
}

TEST_F(Tree, AGoalThatAlreadyHoldsNeedsNoBehavior) {
  config.planner.adaptation.structural = false;
  run_steps("achieve have(1, hall) maintain defend", 100);
  EXPECT_EQ(history("achieve have(1, hall)"), "waiting done");
  EXPECT_THAT(history("maintain defend"), StartsWith("waiting holding"));
}

TEST_F(Tree, AFailedBehaviorGivesWayToTheNextAndWithNoneLeftTheParentFails) {
  run(R"(behavior a for win { achieve army(9) }
         behavior first for army(9) { alive cycle < 50 hold cue cycle < 0 episode army(9) outcome 1 in () }
         behavior second for army(9) { build farm })",
      500);
  EXPECT_EQ(history("first"), "waiting running failed");
  EXPECT_EQ(history("second"), "waiting running done failed");
  EXPECT_EQ(history("achieve army(9)"), "waiting open running open running open failed");
  EXPECT_EQ(history("a"), "waiting running failed");
  EXPECT_THAT(reasons(),
              testing::IsSupersetOf({"an alive condition failed: cycle < 50",
                                     "it ended with its goal unmet", "no behavior is left for it",
                                     "a step failed: achieve army(9)"}));
}

TEST_F(Tree, ABehaviorIsTriedAgainOnlyAfterItsCoolDown) {
  run("behavior a for win { hold }", 1500);
  EXPECT_GE(when("a", Status::running, 1) - when("a", Status::failed),
            config.planner.execution.cool_down.count());
}

TEST_F(Tree, TwoSlowFailuresDoNotTakeTurnsForEver) {
  run(R"(behavior a for win { achieve army(1) }
         behavior b for army(1) { require cycle < 0 hold }
         behavior c for army(1) { require cycle < 0 hold })",
      6000);
  EXPECT_EQ(history("achieve army(1)"), "waiting open running open running open failed");
}

TEST_F(Tree, AMaintainedGoalWithNoBehaviorNeitherFailsNorBlocks) {
  run_steps("maintain army(3) build farm", 600);
  EXPECT_EQ(history("maintain army(3)"), "waiting open cancelled");
  EXPECT_THAT(ordered(), ElementsAre("farm"));
}

TEST_F(Tree, ABehaviorWaitsForItsPreconditionsButNotForEver) {
  run("behavior a for win { require cycle > 200 build farm achieve army(1) } behavior b for "
      "army(1) { require cycle < 0 hold }",
      4000);
  EXPECT_EQ(when("a", Status::running), 211);
  EXPECT_EQ(history("b"), "waiting failed");
  EXPECT_THAT(reasons(), Contains("a precondition never held: cycle < 0"));
}

TEST_F(Tree, ABrokenConstraintIsReportedOnceAndStopsNothing) {
  run("behavior a for win { constraint count(farm) <= 2 build farm build tower hold cue cycle < 0 "
      "}",
      900);
  ASSERT_EQ(events<traces::ConstraintBroken>().size(), 1);
  EXPECT_EQ(events<traces::ConstraintBroken>()[0].condition, "count(farm) <= 2");
  EXPECT_EQ(count("tower"), 1);
}

TEST_F(Tree, ARepeatRunsUntilItsConditionOrFailsIfItDoesNothing) {
  run_steps("repeat until count(worker) >= 7 { train worker } repeat until cycle < 0 { hold }",
            1200);
  EXPECT_EQ(history("repeat until count(worker) >= 7"), "waiting running done");
  EXPECT_EQ(count("worker"), 7);
  EXPECT_EQ(history("repeat until cycle < 0"), "waiting running failed");
}

TEST_F(Tree, ACueHoldsAStepBackForAsLongAsItComesCloser) {
  config.planner.execution.cue_patience = game::Cycle(300);
  run_steps(
      "parallel { train worker up to 6 build farm cue count(worker) >= 6 build tower cue "
      "count(worker) >= 9 }",
      900);
  EXPECT_EQ(when("build farm cue count(worker) >= 6", Status::issued),
            when("train worker up to 6", Status::done));
  EXPECT_NEAR(when("build tower cue count(worker) >= 9", Status::issued),
              when("train worker up to 6", Status::done) + 300, 15);
}

TEST_F(Tree, ParametersAreBoundAndSwitchedOffBehaviorsPassedOver) {
  run(R"(behavior a for win { achieve army(2) hold cue cycle < 0 }
         behavior off for army(2) { disabled train ranged up to 2 episode army(2) outcome 1 in () }
         behavior any for army($n) { train melee up to $n })",
      1500);
  EXPECT_EQ(count("melee"), 2);
  EXPECT_EQ(events<traces::Retrieval>().at(1).candidates.at(0).excluded, "it is switched off");
}

TEST_F(Tree, GoalsThatNeedEachOtherFailRatherThanRecur) {
  run("behavior a for win { achieve army(1) } behavior b for army(1) { achieve army(1) }", 100);
  EXPECT_THAT(reasons(), Contains("it is needed for itself"));
}

TEST_F(Tree, ACopyOfTheAgentPlaysOnAsTheOriginalDoes) {
  auto agent =
      make_agent(parse("behavior a for win { train ranged up to 4 attack all with 4 ranged }"));
  for (int beat = 0; beat < 40; ++beat) {
    std::vector<game::Order> orders;
    for (const auto& command : agent.act(engine.world.view())) orders.push_back(command.order);
    engine.advance(orders);
  }
  auto twin = agent;
  auto twin_engine = engine;
  const auto original = play_on(engine, {&agent, nullptr}, 6000);
  EXPECT_EQ(original.ending->result, game::Result::win);
  EXPECT_TRUE(play_on(twin_engine, {&twin, nullptr}, 6000).frames == original.frames);
}

}  // namespace
}  // namespace jalad::tests
