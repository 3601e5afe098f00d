#include <gmock/gmock.h>

#include "behaviors/print.h"
#include "behaviors/unit_class.h"
#include "support/fields.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using traces::Status;

struct Interrupts : testing::Test, Rehearsal {
  Interrupts() {
    config.planner.execution.cue_patience = game::Cycle(100'000);
    engine.world.state.players[0].stock = {20'000, 20'000, 5000};
  }

  /// With a goal that is raised from cycle 100 to 400, and a plan with these lines.
  void run_with_alarm(const std::string& traits, const std::string& lines, int cycles = 900) {
    run("goal calm " + traits +
            " when cycle > 100 means cycle > 400\n"
            "behavior waiting for calm { hold cue cycle < 0 }\n"
            "behavior plan for win {" +
            lines + " hold cue cycle < 0 }",
        cycles);
  }

  [[nodiscard]] std::vector<std::string> effects() const {
    std::vector<std::string> all;
    for (const auto& interrupt : events<traces::Interrupt>())
      all.push_back(support::name_of(interrupt.effect));
    return all;
  }
};

TEST_F(Interrupts, ARaisedGoalSuspendsLessImportantOnesUntilItIsMet) {
  run_with_alarm("importance 1", "train worker up to 9");
  EXPECT_EQ(history("maintain calm"), "waiting open running holding done");
  EXPECT_EQ(when("train worker up to 9", Status::suspended), 106);
  EXPECT_THAT(effects(), ElementsAre("suspend", "resume"));
  EXPECT_EQ(events<traces::Interrupt>()[0].cause, "calm is more important");
  EXPECT_GT(when("train worker up to 9", Status::done), 400);
  EXPECT_EQ(ordered().size(), 5);
}

TEST_F(Interrupts, AGoalThatIsAsImportantGoesOnEvenBelowOneThatIsNot) {
  run(R"(goal calm importance 3 when cycle > 100 means cycle > 400
         goal all-of-it means cycle < 0
         behavior waiting for calm { hold cue cycle < 0 }
         behavior both for all-of-it { parallel { achieve economy(9) build tower up to 9 } }
         behavior plan for win { achieve all-of-it })",
      390);
  EXPECT_EQ(count("worker"), 9);
  EXPECT_THAT(history("build tower up to 9"), HasSubstr("suspended"));
  EXPECT_EQ(history("achieve economy(9)"), "waiting open planning running done");
}

TEST_F(Interrupts, ABehaviorCanChangeAGoalsImportance) {
  run_with_alarm("importance 1", "importance calm 0 train worker up to 9");
  EXPECT_THAT(effects(), IsEmpty());
}

TEST_F(Interrupts, SoCanTheConfiguration) {
  config.planner.interrupts.importance = {{"calm", 4}};
  run_with_alarm("", "achieve economy(9)");
  EXPECT_THAT(history("achieve economy(9)"), HasSubstr("running suspended running"));
}

TEST_F(Interrupts, AGoalThatFadesLetsTheOthersGoOn) {
  run_with_alarm("importance 2 fading 60", "train worker up to 9", 240);
  EXPECT_THAT(effects(), ElementsAre("suspend", "resume"));
  EXPECT_EQ(history("maintain calm"), "waiting open running cancelled");
}

TEST_F(Interrupts, AGoalThatTheTreeHasIsNotRaisedAgain) {
  run_with_alarm("importance 1", "parallel { maintain calm train worker up to 9 }");
  EXPECT_EQ(history("maintain calm", 1), "absent");
  EXPECT_THAT(effects(), ElementsAre("suspend", "resume"));
}

TEST_F(Interrupts, AGoalWithoutABehaviorIsNotRaised) {
  run("goal calm importance 1 when cycle > 100 means cycle > 400 behavior a for win { train worker "
      "up to 9 }",
      300);
  EXPECT_EQ(history("maintain calm"), "absent");
}

TEST_F(Interrupts, AGoalsOwnConditionOrDeadlineHaltsItAndThePlanGoesOn) {
  run(R"(goal towers(most) unless count(tower) >= $most means count(tower) >= 9
         goal quick within 200 means count(farm) >= 30
         behavior a for win { achieve towers(1) achieve quick train worker hold cue cycle < 0 }
         behavior b for towers($n) { build tower up to 9 }
         behavior c for quick { build farm up to 30 })",
      1200);
  EXPECT_EQ(history("achieve towers(1)"), "waiting open running cancelled");
  EXPECT_THAT(effects(), ElementsAre("halt", "halt"));
  EXPECT_EQ(events<traces::Interrupt>()[0].cause, "count(tower) >= 1 holds");
  EXPECT_EQ(when("achieve quick", Status::cancelled) - when("achieve quick", Status::open), 210);
  EXPECT_EQ(count("worker"), 5);
}

TEST_F(Interrupts, AMaintainedGoalGoesOnOnceWhatHaltedItIsOver) {
  run(R"(goal crowd unless cycle > 50 and cycle < 300 means count(worker) >= 7
         behavior a for win { maintain crowd hold cue cycle < 0 }
         behavior b for crowd { train worker up to 7 })",
      900);
  EXPECT_THAT(history("maintain crowd"),
              testing::StartsWith("waiting open running waiting open running holding"));
  EXPECT_THAT(effects(), ElementsAre("halt"));
}

TEST_F(Interrupts, PlanningIsSuspendedAndGoesOnWhereItWas) {
  config.planner.planning = {.think = 5, .retrieval_work = 0, .profile = {{0, 1000}, {100, 0}}};
  run_with_alarm("importance 1", "achieve have(3, cavalry)");
  EXPECT_THAT(effects(), ElementsAre("suspend", "resume", "execute"));
  EXPECT_THAT(history("achieve have(3, cavalry)"),
              HasSubstr("planning suspended planning running"));
  EXPECT_EQ(events<traces::Thought>().size(), 20);
}

/// Sends all its soldiers at our hall at one cycle.
struct Raider : game::Player {
  std::vector<game::Command> act(const game::View& view) override {
    if (view.now().count() != 301) return {};
    return {{{.kind = game::OrderKind::attack,
              .actors = game::ids(behaviors::UnitClass(rules(), "army").own(view)),
              .tile = view.enemies()[0]->tile}}};
  }
};

TEST_F(Interrupts, RaidedInMidPlanItDefendsAndResumesWithoutRedoingSteps) {
  engine.world.add("cavalry", 0, {12, 3});
  for (const int y : {24, 25}) engine.world.add("melee", 1, {26, y}).hit_points = 48;
  engine.world.count_food();
  auto agent = make_agent(parse(R"(
      behavior plan for win { achieve have(4, cavalry) hold cue cycle < 0 }
      behavior guard for defend { attack threat with 1 army })"),
                          config);
  Raider raider;
  trace = play_on(engine, {&agent, &raider}, 4000);

  EXPECT_THAT(history("achieve have(4, cavalry)"), HasSubstr("running suspended running done"));
  EXPECT_THAT(history("guard"), HasSubstr("done"));
  EXPECT_EQ(history("planned/have-4-cavalry", 1), "absent");
  EXPECT_LT(when("build barracks up to 1", Status::issued),
            when("achieve have(4, cavalry)", Status::suspended));
  const auto orders = ordered();
  for (const auto* role : {"smithy", "keep", "stables"})
    EXPECT_EQ(std::count(orders.begin(), orders.end(), role), 1) << role;
  EXPECT_EQ(behaviors::UnitClass(rules(), "army").enemies(engine.world.view()).size(), 0);
}

TEST_F(Interrupts, ASuspendedAttackGivesUpItsSoldiersAndSetsOutAgain) {
  engine.world.add("melee", 0, {12, 3});
  run(R"(goal calm importance 1 when cycle > 100 means cycle > 200
         behavior waiting for calm { move with 1 army at site(hall 0) hold cue cycle < 0 }
         behavior plan for win { attack all })",
      400);
  EXPECT_THAT(history("attack all"), HasSubstr("running waiting suspended waiting issued running"));
}

TEST(GoalTraits, AreWrittenAsTheyAreReadAndCheckedForSense) {
  const std::string text =
      "goal g maintained priority 1 importance 2 fading 30 when peril > 0 unless cycle > 9 or "
      "cycle < 2 within 600 means cycle > 5\n\n"
      "behavior b for g {\n  importance defend 7\n  queue {\n    build farm\n  }\n}\n";
  EXPECT_EQ(to_text(parse(text)), text);
  for (const auto& [bad, message] :
       {std::pair{"goal g(n) when cycle > 1 means cycle > $n", "can have no parameters"},
        {"goal g fading 0 means cycle > 1", "from 1 to"},
        {"goal g within 5 within 6 means cycle > 1", "says this twice"},
        {"behavior b for win { importance defnd 1 }", "did you mean 'defend'"}}) {
    EXPECT_THAT(input_error([text = bad] { parse(text); }), HasSubstr(message));
  }
}

TEST_F(Interrupts, AnAlarmForAGoalBelowAnotherAlarmsEndsWithThat) {
  run(R"(goal a-inner importance 1 when cycle > 200 means cycle > 9000
         goal b-outer importance 1 when cycle > 100 means cycle > 400
         behavior inner for a-inner { hold cue cycle < 0 }
         behavior outer for b-outer { maintain a-inner }
         behavior plan for win { hold cue cycle < 0 })",
      600);
  EXPECT_THAT(history("maintain b-outer"), testing::EndsWith("done"));
  EXPECT_THAT(history("maintain a-inner", 1), HasSubstr("running"));
}

}  // namespace
}  // namespace jalad::tests
