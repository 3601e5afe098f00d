// Looking ahead and queues, in closed loop with the built-in engine.

#include <gmock/gmock.h>

#include "arena/teaching/kept_plans.h"
#include "behaviors/print.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using traces::Status;

constexpr auto knights = "achieve have(3, cavalry)";

struct Scene : Rehearsal {
  explicit Scene(int gold = 20'000) {
    planning().profile = {{0, 100}, {150, 0}};
    config.planner.execution.cue_patience = game::Cycle(100'000);
    engine.world.paint({{0, 20}, 10}, game::Ground::forest);
    engine.world.state.players[0].stock = {gold, gold / 2, 5000};
  }
  planexec::PlanningConfig& planning() { return config.planner.planning; }

  /// The text of the first plan.
  [[nodiscard]] std::string plan() const {
    for (const auto& used : events<traces::BehaviorUsed>()) {
      if (used.name.starts_with("planned/")) return used.text;
    }
    return "";
  }
};

struct Thinking : testing::Test, Scene {};

TEST_F(Thinking, AStepOfAQueueStartsOnceTheOneBeforeIsUnderWay) {
  run_steps("queue { build barracks train melee up to 2 build farm }");
  EXPECT_THAT(ordered(), ElementsAre("barracks", "melee", "melee", "farm"));
  EXPECT_LT(when("build farm", Status::issued), when("train melee up to 2", Status::done));
  EXPECT_EQ(history("achieve have(1, barracks)"), "absent");
  EXPECT_EQ(history("queue"), "waiting running done");
}

TEST_F(Thinking, AQueueGathersWhatItLacks) {
  engine.world.state.players[0].stock = {5000, 0, 0};
  run_steps("queue { build barracks }", 300);
  EXPECT_EQ(behaviors::gatherers(engine.world.view(), game::Resource::wood), 4);
}

TEST_F(Thinking, ALoneWorkerThatLacksBothResourcesGathersThemInTurn) {
  auto& state = engine.world.state;
  std::erase_if(state.units, [first = true](const game::Unit& unit) mutable {
    return unit.type == type("worker") && !std::exchange(first, false);
  });
  state.players[0].stock = {};
  config.planner.execution.patience = game::Cycle(900);
  run_steps("queue { build barracks }", 9000);
  EXPECT_EQ(history("build barracks"), "waiting issued running done");
}

TEST_F(Thinking, AnUnfinishedPlanDoesNotPutAllItsFarmsFirst) {
  planning().profile = {{0, 100}, {30, 0}};
  run_steps("parallel { maintain economy(4) achieve have(120, melee) }", 900);
  EXPECT_GT(count("melee"), 0);
  EXPECT_LT(count("farm"), 8);
}

TEST_F(Thinking, PrerequisitesThatTwoThingsShareAreMadeOnce) {
  run("goal both means count(cavalry) >= 1 and count(siege) >= 1 behavior a for win { achieve both "
      "hold cue cycle < 0 }",
      4000);
  EXPECT_EQ(history("achieve both"), "waiting open planning running done");
  const auto text = plan();
  for (const std::string step : {"build barracks", "build smithy", "upgrade keep"}) {
    EXPECT_THAT(text, HasSubstr(step));
    EXPECT_EQ(text.find(step), text.rfind(step)) << text;
  }
  EXPECT_EQ(events<traces::Thought>().back().abstractness, 0);
}

TEST_F(Thinking, APoorPlayerFinishesSoonerThanByRepairingPreconditions) {
  const auto time = [](bool look_ahead) {
    Scene scene(1000);
    scene.planning().look_ahead = look_ahead;
    scene.run_steps(knights, 12'000);
    return scene.when(knights, Status::done);
  };
  const int planned = time(true);
  EXPECT_GT(planned, 0);
  EXPECT_LT(planned, time(false));
}

TEST_F(Thinking, CasesAreItsMethods) {
  run(R"(behavior a for win { achieve have(3, cavalry) hold cue cycle < 0 }
         behavior guarded for have(1, stables) { build tower build stables at site(hall 6) }
         behavior ceremony for have(1, smithy) { repair building build smithy })",
      4000);
  EXPECT_THAT(plan(), HasSubstr("build stables up to 1 at site(hall 6)"));
  EXPECT_LT(plan().find("build tower"), plan().find("build stables"));
  EXPECT_THAT(plan(), HasSubstr("achieve have(1, smithy)"));
  EXPECT_THAT(history("ceremony"), HasSubstr("done"));
  EXPECT_EQ(count("cavalry"), 3);
}

TEST_F(Thinking, ACaseThatAsksForItsOwnGoalIsNoMethod) {
  run(R"(behavior a for win { achieve have(3, cavalry) hold cue cycle < 0 }
         behavior loop for have(1, stables) { achieve have(1, stables) })",
      4000);
  EXPECT_EQ(count("cavalry"), 3);
}

TEST_F(Thinking, ItAddsNoWorkersWhereACaseSaysHowMany) {
  Scene silent(1000);
  silent.run_steps("achieve have(20, melee)", 100);
  EXPECT_THAT(silent.plan(), HasSubstr("train worker"));
  Scene told(1000);
  told.run_steps("parallel { maintain economy(4) achieve have(20, melee) }", 100);
  EXPECT_THAT(told.plan(),
              testing::AllOf(HasSubstr("train melee"), Not(HasSubstr("train worker"))));
}

TEST_F(Thinking, ItChoosesNoArmy) {
  run_steps("achieve army(5)", 100);
  EXPECT_THAT(reasons(), Contains("no behavior is left for it"));
  EXPECT_THAT(ordered(), testing::IsEmpty());
}

TEST_F(Thinking, AnyBudgetGivesAUsablePlan) {
  for (const int steps : {0, 1, 5, 9, 14, 20, 30}) {
    Scene scene;
    scene.planning().profile =
        steps == 0 ? lookahead::Profile{{0, 0}} : lookahead::Profile{{0, 100}, {steps, 0}};
    scene.run_steps(knights, 3000);
    EXPECT_EQ(scene.count("cavalry"), 3) << steps << scene.plan();
  }
}

TEST_F(Thinking, WhatIsLeftAbstractGoesToRetrieval) {
  planning().profile = {{0, 100}, {12, 0}};
  run(R"(behavior a for win { achieve have(3, cavalry) hold cue cycle < 0 }
         behavior shown for have(1, stables) { build stables })",
      4000);
  EXPECT_GT(events<traces::Thought>().back().abstractness, 0);
  EXPECT_THAT(history("shown"), HasSubstr("done"));
  EXPECT_EQ(count("cavalry"), 3);
}

TEST_F(Thinking, ItKeepsToItsWorkABeatAndStopsWhenMoreWouldNotPay) {
  planning().think = 10;
  planning().profile = {{0, 100}, {50, 1}, {5000, 0}};
  run_steps(knights, 600);
  int steps = 0;
  for (const auto& thought : events<traces::Thought>())
    EXPECT_LE(thought.steps - std::exchange(steps, thought.steps), 10);
  EXPECT_THAT(steps, testing::AllOf(testing::Ge(50), testing::Lt(60)));
  EXPECT_EQ(events<traces::Interrupt>().at(0).cause, "more planning would not pay");
}

TEST_F(Thinking, ADeadlineHasThePlanExecutedAsItStands) {
  planning().think = 5;
  planning().profile = {{0, 1000}, {5000, 0}};
  run("goal soon within 3000 means count(cavalry) >= 3 behavior a for win { achieve soon hold cue "
      "cycle < 0 }",
      300);
  EXPECT_EQ(events<traces::Interrupt>().at(0).effect, traces::Effect::execute);
  EXPECT_EQ(events<traces::Interrupt>().at(0).cause, "its deadline leaves no more time");
}

TEST_F(Thinking, WithLittleWorkABeatGoalsWaitForTheirBehaviors) {
  planning().think = 0;
  run_steps("parallel { achieve have(3, farm) achieve have(1, tower) }", 900);
  EXPECT_EQ(when("achieve have(1, tower)", Status::running) -
                when("achieve have(3, farm)", Status::running),
            planning().retrieval_work * game::beat.count());
  EXPECT_THAT(events<traces::Thought>(), testing::IsEmpty());
}

TEST_F(Thinking, AFinishedPlanThatIsKeptIsRetrievedNextTime) {
  run_steps(knights, 3000);
  arena::KeptPlans plans(vocabulary());
  for (const auto& [state, beat] : trace.frames) plans.record(state, beat);
  ASSERT_EQ(plans.library().behaviors.size(), 1);

  Scene later;
  later.run(to_text(plans.library()) +
            "behavior a for win { achieve have(3, cavalry) hold cue cycle < 0 }");
  EXPECT_THAT(later.history("kept/have-3-cavalry"), HasSubstr("done"));
  EXPECT_THAT(later.events<traces::Thought>(), testing::IsEmpty());
  EXPECT_EQ(later.count("cavalry"), 3);
}

TEST_F(Thinking, AProfileOrAGoalThatMakesNoSenseIsRefused) {
  planning().profile = {{5, 1}};
  EXPECT_THAT(input_error([&] { run_steps("hold"); }), HasSubstr("must rise from 0"));
  planning().profile.clear();
  config.planner.interrupts.importance = {{"defnd", 1}};
  EXPECT_THAT(input_error([&] { run_steps("hold"); }), HasSubstr("did you mean 'defend'"));
}

}  // namespace
}  // namespace jalad::tests
