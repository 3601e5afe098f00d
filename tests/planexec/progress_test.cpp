#include "planexec/progress.h"

#include "arena/teaching/lessons.h"
#include "simulator/simulator.h"
#include "support/installation.h"
#include "tests/helpers/program.h"
#include "tests/helpers/property.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::Contains;
using testing::HasSubstr;

struct Progress : testing::Test, Rehearsal {
  World& world = engine.world;

  void fell_the_forest() { world.paint({{0, 14}, 4}, game::Ground::land); }
  void add_many(const char* role, int count) {
    for (int i = 0; i < count; ++i) world.add(role, 0, {1 + i % 22, 19 + i / 22});
  }
  [[nodiscard]] std::vector<std::string> adaptations() const {
    std::vector<std::string> all;
    for (const auto& event : events<traces::Adaptation>())
      all.insert(all.end(), event.changes.begin(), event.changes.end());
    return all;
  }
  [[nodiscard]] int cutters() const { return world.view().gatherers(game::Resource::wood); }
};

TEST_F(Progress, AStepThatTheGameCannotGiveIsDroppedAndTheRestGoesOn) {
  run_steps("achieve expand(2) train worker up to 6", 900);
  EXPECT_THAT(adaptations(), Contains("dropped 'achieve expand(2)': this game cannot give it"));
  EXPECT_EQ(count("worker"), 6);
  EXPECT_EQ(history("plan"), "waiting running cancelled");
}

TEST_F(Progress, WhatTheGameDeniedOneCaseIsNotAskedOfEveryOther) {
  std::string cases = "behavior plan for win { achieve have(2, hall) hold cue cycle < 0 }";
  for (int i = 0; i < 9; ++i)
    cases += fmt::format("\nbehavior b{} for have(2, hall) {{ build hall up to 2 }}", i);
  run(cases, 300);
  EXPECT_EQ(history("achieve have(2, hall)"), "waiting open running open running open failed");
}

TEST_F(Progress, WithoutWoodTheSoldiersThatCanBeFedAttack) {
  fell_the_forest();
  world.state.players[0].stock = {20'000, 0, 0};
  world.add("barracks", 0, {14, 6});
  run(R"(behavior plan for win { parallel {
           maintain food(3) as fed
           maintain have(12, melee)
           achieve have(1, smithy) as smithy after fed
           attack all with 12 melee after smithy cue count(army) >= 12 } })",
      6000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_EQ(count("melee"), 5);
}

TEST_F(Progress, AnArmyBeyondTheFoodLimitDoesNotWaitForFarms) {
  add_many("melee", game::most_food);
  run_steps("achieve food(1) achieve economy(6) attack all", 60);
  EXPECT_THAT(ordered(), testing::IsEmpty());
  EXPECT_GT(when("attack all", traces::Status::issued), 0);
}

TEST_F(Progress, AnAttackWithTwiceItsCueWaitsForNoOtherStep) {
  const std::string attack = "attack all with 3 melee after slow cue count(army) >= 3";
  const auto sets_out = [&](int soldiers) {
    Rehearsal game;
    for (int i = 0; i < soldiers; ++i) game.engine.world.add("melee", 0, {2 + i, 20});
    game.run_steps("parallel { hold as slow cue cycle < 0\n" + attack + " }", 60);
    return game.when(attack, traces::Status::issued) > 0;
  };
  EXPECT_FALSE(sets_out(5));
  EXPECT_TRUE(sets_out(6));
}

TEST_F(Progress, AMaintainedGoalThatComesNoCloserLetsLaterStepsGoOn) {
  run_steps("maintain gather(wood, 30) train worker up to 5", 2400);
  EXPECT_EQ(count("worker"), 5);
}

TEST_F(Progress, SoldiersThatNoStepTrainsJoinTheWave) {
  add_many("cavalry", 4);
  run_steps("attack all with 2 melee", 60);
  EXPECT_THAT(adaptations(), Contains("sent 4 of 4 free"));
}

TEST_F(Progress, EverySoldierGoesOnceTheEnemyHasOnlyBuildings) {
  const auto sent = [](bool enemy_has_a_worker) {
    Rehearsal game;
    auto& units = game.engine.world.state.units;
    std::erase_if(units, [&](const game::Unit& unit) {
      return unit.owner == 1 && game.engine.world.view().type(unit).is_worker();
    });
    if (enemy_has_a_worker) game.engine.world.add("worker", 1, {30, 22});
    for (const char* role : {"cavalry", "melee", "melee"})
      game.engine.world.add(role, 0, {static_cast<int>(units.size()), 19});
    game.run_steps("parallel {\n train melee up to 9\n attack all with 1 cavalry\n }", 60);
    return game.events<traces::SquadChanged>().at(0).units;
  };
  EXPECT_EQ(sent(true), 1);
  EXPECT_EQ(sent(false), 3);
}

TEST_F(Progress, AWaveThatOnlyFlyersCanMakeHasThemTrained) {
  for (int y = 0; y < 32; y += 4) world.paint({{20, y}, 4}, game::Ground::water);
  world.state.players[0].stock.gold = 9000;
  world.add("aviary", 0, {12, 6});
  world.add("melee", 0, {2, 20});
  run_steps("attack all with 2 flyer", 6000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_EQ(count("flyer"), 2);
}

TEST_F(Progress, WorkersAttackOnlyIfNoSoldierCanEverBeHad) {
  Rehearsal patient;
  patient.run_steps("attack all with 2 melee", 4000);
  EXPECT_THAT(patient.reasons(), Contains("no soldiers come"));

  fell_the_forest();
  world.state.players[0].stock.wood = 0;
  run_steps("attack all with 2 melee", 6000);
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Progress, APlanThatHasDoneAllItCanGivesWayToAnother) {
  world.add("flyer", 1, {30, 2});
  world.add("barracks", 0, {14, 6});
  world.add("mill", 0, {1, 24});
  add_many("melee", 2);
  world.state.players[0].stock = {9000, 3000, 0};
  run(R"(behavior footmen for win { repeat until enemies(all) == 0 { attack all with 2 melee }
                                    episode win outcome 1 in () }
         behavior archers for win { train ranged up to 8 attack all with 8 ranged })",
      12'000);
  EXPECT_THAT(reasons(), Contains("it has done all that it can"));
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Progress, AnotherMineIsTakenWhenOursRunsLow) {
  const auto halls_with = [](int left) {
    Rehearsal game;
    game.engine.world.state.units[0].amount = left;
    game.engine.world.add("unit-gold-mine", game::neutral_slot, {1, 27});
    game.engine.world.state.units[game.engine.world.state.units.size() - 2].tile = {27, 27};
    game.run_steps("maintain gather(gold, 4)", 880);
    return std::ranges::count(game.ordered(), "hall");
  };
  EXPECT_EQ(halls_with(50'000), 0);
  EXPECT_EQ(halls_with(2000), 1);
}

TEST_F(Progress, TheWorkersKeepThePlansSharesUntilOneResourcePilesUp) {
  const std::string shares = "parallel { maintain gather(gold, 6) maintain gather(wood, 2) }";
  Rehearsal even;
  for (auto* game : {&even, static_cast<Rehearsal*>(this)}) {
    for (int i = 0; i < 4; ++i) game->engine.world.add("worker", 0, {4 + i, 11});
  }
  even.engine.world.state.players[0].stock = {200, 200, 0};
  even.run_steps(shares, 60);
  EXPECT_EQ(even.engine.world.view().gatherers(game::Resource::wood), 2);

  world.state.players[0].stock = {3000, 0, 0};
  run_steps(shares, 60);
  EXPECT_GE(cutters(), 4);
}

TEST_F(Progress, ASquadKillsACritterThatIsPennedInItsWay) {
  for (int y = 0; y < 32; ++y) {
    for (int x = 20; x < 23 && y != 20; ++x) world.paint({{x, y}}, game::Ground::rock);
  }
  world.add("melee", 0, {20, 20});
  world.add("unit-critter", game::neutral_slot, {21, 20});
  world.add("worker", 1, {22, 20});
  run_steps("attack all", 6000);
  EXPECT_EQ(report.result, game::Result::win);
}

TEST_F(Progress, AWorkerStrikesWhatBlocksItsOnlyWay) {
  // The mine lies behind a passage one tile wide, in which an enemy worker stands.
  world.state.units[0].tile = {26, 2};
  for (int y = 0; y < 32; ++y) {
    for (int x = 20; x < 23 && y != 3; ++x) world.paint({{x, y}}, game::Ground::rock);
  }
  world.add("worker", 1, {21, 3});
  run_steps("maintain gather(gold, 4)", 3000);
  EXPECT_LT(world.state.units[0].amount, 50'000);
}

/// A map on which an idle enemy can be beaten: over land with any means, or with those for flyers.
World any_beatable_map() {
  const int side = pick(32, 44);
  World world(side);
  const auto barrier = pick({"none", "forest", "water"});
  const bool rich = barrier == "water";
  for (int y = 0; y < side && barrier != "none"; y += 2)
    world.paint({{side - 12, std::min(y, side - 2)}, 2},
                rich ? game::Ground::water : game::Ground::forest);
  if (const int forest = rich ? 12 : pick(0, 8); forest > 0)
    world.paint({{0, side - forest}, forest}, game::Ground::forest);
  world.add("unit-gold-mine", game::neutral_slot, {0, 0}).amount =
      rich ? 150'000 : pick(1, 60) * 1000;
  if (maybe()) world.add("unit-gold-mine", game::neutral_slot, {14, side - 4});
  const bool housed = maybe();
  if (housed) world.add("hall", 0, {6, 5});
  world.state.players[0].stock = {pick(0, 6) * 500 + (housed ? 0 : 1600),
                                  pick(0, 6) * 250 + (housed ? 0 : 800), 1000};
  for (int i = pick(1, 4); i > 0; --i) world.add("worker", 0, {4 + i, 11});
  world.add("hall", 1, {side - 5, pick(0, side - 5)});
  return world;
}

TEST(ProgressProperty, AnIdleEnemyIsBeatenWhereverItCanBeReached) {
  const auto knowledge = std::make_shared<planexec::Knowledge>(
      arena::load_cases({}, rules(), *casebase::standard_features().get("standard")),
      planexec::PlannerConfig());
  const auto games = support::environment("JALAD_IDLE_GAMES");
  check_property(games.empty() ? 20 : std::stoi(games), [&] {
    const auto world = any_beatable_map();
    simulator::Simulator engine(rules(), world.state, {0, 1}, 1);
    agent::Agent player(knowledge, {}, pick(1, 99));
    const auto report = arena::play_match(
        engine, rules(), {{.players = {{0, "jalad"}, {1, "idle"}}}, {&player, nullptr}});
    RC_ASSERT(report.result == game::Result::win);
  });
}

TEST(SharedInputs, TheGamesThatStalledComeOutRight) {
  const auto inputs = support::bundled("../shared/inputs");
  if (!std::filesystem::exists(inputs)) GTEST_SKIP() << "there is no ../shared";
  const auto play = [&](const char* map, const char* rest) {
    return jalad(fmt::format("play --json --map {} {}", quoted(inputs / map), rest)).json();
  };
  EXPECT_EQ(play("far-wood.smp", "--opponent idle")["result"], "win");
  EXPECT_EQ(play("river.smp", "--opponent idle")["result"], "win");
  EXPECT_THAT(play("small-mines.smp", "--opponent soldier-rush")["produced"].dump(),
              HasSubstr("town-hall"));
}

}  // namespace
}  // namespace jalad::tests
