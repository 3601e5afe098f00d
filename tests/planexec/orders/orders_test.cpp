// The status transitions of orders, and the ledger, in closed loop with the built-in engine.

#include "behaviors/sensors.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::Contains;
using testing::ElementsAre;
using traces::Status;

struct Orders : testing::Test, Rehearsal {
  Orders() { config.planner.execution.cue_patience = game::Cycle(100'000); }
  [[nodiscard]] int cycle() const { return engine.state().cycle.count(); }
  game::Resources& stock() { return engine.world.state.players[0].stock; }
  [[nodiscard]] int gatherers(game::Resource resource) const {
    return behaviors::gatherers(engine.world.view(), resource);
  }
  void add_soldiers(int number) {
    for (int i = 0; i < number; ++i) engine.world.add("melee", 0, {12, 8 + i});
  }
};

TEST(Jams, ALadenWorkerBacksOutOfALaneThatOurSoldierIsComingDown) {
  World world;
  world.add_bases(0);
  for (const int y : {12, 21}) world.paint({{14, y}, 8}, game::Ground::rock);
  world.add("melee", 0, {17, 20});
  auto& worker = world.add("worker", 0, {18, 20});
  worker.activity = game::Activity::busy;
  worker.cargo = game::Resource::wood;
  worker.amount = 100;
  worker.target = {6, 5};  // The hall.
  auto agent = make_agent(parse("behavior plan for win { wait until cycle < 0 }"));
  std::vector<game::Order> orders;
  for (auto& now = world.state.cycle; now < game::Cycle(1200); now += game::beat) {
    for (const auto& command : agent.act(world.view())) orders.push_back(command.order);
  }
  ASSERT_EQ(orders.size(), 1U);
  EXPECT_EQ(orders[0].kind, game::OrderKind::move);
  EXPECT_EQ(orders[0].tile->x, 23);
}

TEST_F(Orders, EachKindOfProductionIsIssuedOnceAndDoneWhenComplete) {
  stock() = {9000, 9000, 9000};
  run_steps("train worker build smithy research melee-armor-1 build barracks upgrade keep");
  EXPECT_THAT(ordered(), ElementsAre("worker", "smithy", "melee-armor-1", "barracks", "keep"));
  for (const char* step :
       {"train worker", "build smithy", "research melee-armor-1", "upgrade keep"})
    EXPECT_EQ(history(step), "waiting issued running done") << step;
  EXPECT_EQ(report.refused, 0);
}

TEST_F(Orders, HarvestingIsDoneOnceItStartsAndBuildersAreReturned) {
  run_steps("parallel { harvest gold up to 3 harvest wood up to 1 } build farm", 600);
  EXPECT_EQ(history("harvest gold up to 3"), "waiting issued done");
  EXPECT_EQ(when("harvest gold up to 3", Status::done), 16);
  EXPECT_EQ(count("farm"), 3);
  EXPECT_EQ(gatherers(game::Resource::gold) + gatherers(game::Resource::wood), 4);
}

TEST_F(Orders, AShortageWaitsAndMovesWorkersToWhatIsShort) {
  stock() = {5000, 0};
  run_steps("harvest gold up to 4 build farm");
  EXPECT_EQ(history("build farm"), "waiting issued running done");
  EXPECT_GT(when("build farm", Status::issued), 300);
}

TEST_F(Orders, GoldThatPilesUpBuysAnotherBarracks) {
  stock() = {20'000, 9000};
  engine.world.add("barracks", 0, {14, 2});
  run_steps("train melee up to 8", 1000);
  EXPECT_THAT(ordered(), Contains("barracks"));
}

TEST_F(Orders, GoldThatIsNeededBuysNoOtherBarracks) {
  stock() = {3000, 9000};
  engine.world.add("barracks", 0, {14, 2});
  run_steps("train melee up to 8", 700);
  EXPECT_THAT(ordered(), testing::AllOf(Contains("melee"), testing::Not(Contains("barracks"))));
}

TEST_F(Orders, AShortageThatNothingMendsTimesOut) {
  stock().gold = 0;
  engine.kill(engine.world.view().mines()[0]->id);
  run_steps("build farm", 4000);
  EXPECT_EQ(history("build farm"), "waiting failed");
  EXPECT_THAT(reasons(), Contains("no gold comes in"));
}

TEST_F(Orders, WhatCannotBeMadeInThisGameHoldsNothingUp) {
  stock().oil = 0;
  run_steps("achieve have(1, smithy) achieve research(melee-armor-1) build farm", 600);
  EXPECT_THAT(ordered(), ElementsAre("farm"));
  config.planner.adaptation.structural = false;
  run_steps("build smithy", 700);
  EXPECT_THAT(reasons(), Contains("it cannot be made in this game"));
}

TEST_F(Orders, ABlockedSiteIsAdaptedAgainButOnlySoOften) {
  engine.sites_to_block = 1;
  run_steps("build farm", 600);
  EXPECT_EQ(history("build farm"), "waiting issued waiting issued running done");
  std::set<game::Tile> sites;
  for (const auto& given : events<traces::OrderGiven>()) {
    if (given.command.order.product) sites.insert(*given.command.order.tile);
  }
  EXPECT_EQ(sites.size(), 2);

  engine.sites_to_block = 99;
  run_steps("build tower", 1400);
  EXPECT_THAT(history("build tower"), testing::EndsWith("issued failed"));
  EXPECT_EQ(ordered().size(), config.planner.execution.attempts);
}

TEST_F(Orders, ALostProducerIsRebuilt) {
  engine.world.add("barracks", 0, {13, 6});
  run_steps("train melee", 1500, [&] { cycle() == 31 && kill("barracks"); });
  EXPECT_EQ(history("train melee"), "waiting issued running waiting issued running done");
  EXPECT_THAT(ordered(), ElementsAre("melee", "barracks", "melee"));
}

TEST_F(Orders, TheRulesSupplyFoodAndPrerequisitesMarkedAsDerived) {
  run_steps("train ranged up to 7", 6000);
  EXPECT_EQ(count("ranged"), 7);
  EXPECT_EQ(std::vector({count("barracks"), count("mill"), count("farm")}), std::vector({1, 1, 3}));
  for (const auto& used : events<traces::BehaviorUsed>())
    EXPECT_EQ(used.derived, used.name != "plan");
}

TEST_F(Orders, ALoneWorkerBuildsAHallBeforeAnythingElse) {
  engine = Stage(World());
  engine.world.add("unit-gold-mine", game::neutral_slot, {0, 0});
  engine.world.add("worker", 0, {8, 8});
  engine.world.add("hall", 1, {26, 26});
  run_steps("build tower", 1500);
  EXPECT_THAT(ordered(), ElementsAre("hall", "tower"));
}

TEST_F(Orders, CountsIncludeWhatIsInProduction) {
  stock().gold = 9000;
  engine.world.add("barracks", 0, {13, 6});
  engine.world.add("barracks", 0, {13, 10});
  run_steps(
      "parallel { train melee up to 3 train melee up to 2 build tower up to 1 achieve have(1, "
      "tower) }",
      900);
  EXPECT_THAT(ordered(), testing::UnorderedElementsAre("melee", "melee", "melee", "tower"));
}

TEST_F(Orders, AnArmyKeepsItsMixWhileItGrows) {
  config.planner.execution.glut = 9000;
  stock() = {9000, 9000};
  for (const char* role : {"barracks", "mill", "farm"})
    engine.world.add(role, 0, {14, engine.world.last_id * 3 - 20});
  run_steps("parallel { train melee up to 6 train ranged up to 2 }", 1500);
  const auto all = ordered();
  ASSERT_EQ(all.size(), 8);
  EXPECT_EQ(std::count(all.begin(), all.begin() + 4, "ranged"), 1);
}

TEST_F(Orders, TheFirstInLineSavesUp) {
  stock() = {600, 1000, 1000};
  run_steps("parallel { build smithy train worker }", 900);
  EXPECT_THAT(ordered(), ElementsAre("smithy", "worker"));
}

TEST_F(Orders, PriorityGoesBeforeAgeAndPrerequisitesInheritIt) {
  config.planner.planning.look_ahead = false;
  stock() = {700, 2000};
  run(R"(goal guard priority 5 means count(melee) >= 1
         behavior a for win { parallel { build tower achieve guard } hold cue cycle < 0 })",
      1500);
  EXPECT_THAT(ordered(), testing::SizeIs(3));
  EXPECT_EQ(ordered().at(0), "barracks");
}

TEST_F(Orders, ARestartAdoptsTheWorkInFlight) {
  run(R"(behavior a for win { alive cycle < 60 build barracks up to 1 episode win outcome 1 in () }
         behavior b for win { build barracks up to 1 hold cue cycle < 0 })",
      900);
  EXPECT_THAT(history("build barracks up to 1"), testing::EndsWith("cancelled"));
  EXPECT_EQ(history("build barracks up to 1", 1), "waiting running done");
  EXPECT_THAT(ordered(), ElementsAre("barracks"));
}

TEST_F(Orders, AStepActsWithWhatAnEarlierOneMade) {
  stock() = {9000, 9000};
  engine.world.add("mill", 0, {6, 16});
  const auto old = engine.world.add("tower", 0, {11, 6}).id;
  run_steps("build tower at site(hall 9) as far upgrade guard-tower by far", 900);
  EXPECT_EQ(count("guard-tower"), 1);
  EXPECT_EQ(engine.state().find(old)->type, type("tower"));
}

TEST_F(Orders, AnAttackWaitsForItsWaveFailsWithItAndIsRepeated) {
  stock().gold = 9000;
  engine.world.add("barracks", 0, {13, 6});
  bool struck = false;
  run_steps(
      "parallel { maintain have(3, melee) repeat until enemies(all) == 0 { attack all with 3 melee "
      "} }",
      4000, [&] {
        if (struck || engine.world.view().own().back()->tile.y < 15) return;
        while (kill("melee")) struck = true;
      });
  EXPECT_EQ(history("attack all with 3 melee"), "waiting issued running failed");
  EXPECT_EQ(history("attack all with 3 melee", 1), "waiting issued running done");
  EXPECT_GE(when("attack all with 3 melee", Status::issued),
            when("maintain have(3, melee)", Status::holding));
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Orders, AShortWaveLeavesWhenNoMoreCome) {
  add_soldiers(2);
  run_steps("attack all with 5 melee", 4000);
  EXPECT_GT(when("attack all with 5 melee", Status::issued),
            config.planner.execution.wave_patience.count());
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Orders, AnAttackSendsItsShareAndThenReinforcements) {
  config.tactics = tactics::TacticsConfig::plain();
  add_soldiers(6);
  run_steps("attack all with 2 melee share 50 reinforce 3", 60);
  std::vector<std::size_t> groups;
  for (const auto& given : events<traces::OrderGiven>()) {
    if (given.command.layer == "squad") groups.push_back(given.command.order.actors.size());
  }
  EXPECT_THAT(groups, ElementsAre(3, 3));
}

TEST_F(Orders, AnUnreachableTargetRaisesOpenAPath) {
  add_soldiers(2);
  for (int y = 0; y < 32; y += 2) engine.world.paint({{20, y}, 2}, game::Ground::forest);
  run_steps("attack all with 2 melee", 4000);
  EXPECT_EQ(history("achieve open_path"), "waiting open running done");
  EXPECT_EQ(history("cut"), "waiting issued running done");
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Orders, FlyersNeedNoPath) {
  for (int y = 0; y < 32; ++y) engine.world.paint({{20, y}}, game::Ground::forest);
  engine.world.add("flyer", 0, {12, 12});
  run_steps("attack all with 1 flyer", 6000);
  EXPECT_EQ(history("achieve open_path"), "absent");
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Orders, ErrandsRunToTheirEnd) {
  add_soldiers(2);
  auto& farm = engine.world.add("farm", 0, {14, 14});
  farm.hit_points = 360;
  run_steps("repair building with 1 worker move with 2 melee at site(hall 12) hold with 2 melee",
            900);
  EXPECT_EQ(history("repair building with 1 worker"), "waiting issued running done");
  EXPECT_EQ(history("move with 2 melee at site(hall 12)"), "waiting issued running done");
  EXPECT_EQ(history("hold with 2 melee"), "waiting issued done");
  EXPECT_EQ(engine.state().units.back().hit_points, 400);
}

}  // namespace
}  // namespace jalad::tests
