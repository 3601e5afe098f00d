// Choices, formulas, groups, places and answers, in closed loop with the built-in engine.

#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using game::Tile;
using testing::ElementsAre;
using testing::EndsWith;
using traces::Status;

/// Our base is in the north-west of a larger field, and the enemy's hall in the south-east.
struct Manoeuvres : testing::Test, Rehearsal {
  Manoeuvres() {
    auto& world = engine.world;
    world.state.terrain = World(64).state.terrain;
    world.paint({{0, 14}, 4}, game::Ground::forest);
    world.state.units.back().tile = {46, 46};
    world.state.units.back().hit_points = 1200;
    world.state.players[0].stock = {20'000, 20'000, 1000};
    for (int i = 0; i < 5; ++i) world.add("farm", 0, {18 + 3 * i, 0});
    config.planner.execution.cue_patience = game::Cycle(100'000);
  }
  void add(int number, const char* role, int owner, Tile first) {
    for (int i = 0; i < number; ++i) engine.world.add(role, owner, first + Tile{i, 0});
  }
  [[nodiscard]] int near(const char* role, Tile tile, int radius, int cycle = 1'000'000) const {
    const auto& state =
        trace.frames[std::min<std::size_t>(cycle / 15, trace.frames.size() - 1)].state;
    return static_cast<int>(
        std::count_if(state.units.begin(), state.units.end(), [&](const game::Unit& unit) {
          return unit.type == type(role) && steps(unit.tile, tile) <= radius;
        }));
  }
  [[nodiscard]] int enemies(const char* role) const {
    return engine.world.view(1).count(type(role, game::Race::orc));
  }
};

TEST_F(Manoeuvres, AChoiceTakesOneBranchWhenItsTurnComes) {
  run_steps(
      "train worker  if count(worker) == 4 { build mill } else if count(worker) == 5 { build "
      "smithy } else { build barracks } train worker",
      1500);
  EXPECT_THAT(ordered(), ElementsAre("worker", "smithy", "worker"));
}

TEST_F(Manoeuvres, AFormulaFollowsTheEnemy) {
  add(1, "barracks", 0, {12, 4});
  add(1, "flyer", 1, {58, 58});
  add(1, "flyer", 1, {61, 61});
  std::map<int, int> soldiers;
  run_steps("parallel { maintain have(3 * (3 - enemies(flyer)), melee) }", 1500, [&] {
    const int cycle = engine.state().cycle.count();
    soldiers[cycle] = count("melee");
    if (cycle == 751) engine.kill(engine.world.view().enemies().back()->id);
  });
  EXPECT_EQ(soldiers.at(751), 3);
  EXPECT_EQ(count("melee"), 6);
}

TEST_F(Manoeuvres, UntilEndsAStepAndWhatIsBelowIt) {
  run_steps("sequence until count(worker) >= 6 { train worker up to 20  build mill } build smithy",
            1500);
  EXPECT_THAT(ordered(), ElementsAre("worker", "worker", "smithy"));
}

TEST_F(Manoeuvres, ARepeatRunsSoManyTimes) {
  run_steps("repeat 3 times { train worker } build smithy", 1500);
  EXPECT_THAT(ordered(), ElementsAre("worker", "worker", "worker", "smithy"));
}

TEST_F(Manoeuvres, RaidersGoForWorkersLeaveByTheirRuleAndComeHome) {
  add(5, "melee", 0, {12, 12});
  add(5, "worker", 1, {52, 52});
  run_steps("group raiders with 3 melee { attack worker until kills >= 2  withdraw }", 2400);
  EXPECT_EQ(enemies("worker"), 3);
  EXPECT_EQ(near("melee", {14, 12}, 4, 500), 2);
  EXPECT_EQ(near("melee", {12, 12}, 8), 5);
  EXPECT_EQ(history("group raiders with 3 melee"), "waiting running done");
}

TEST_F(Manoeuvres, TheArmsOfAPincerWaitForEachOtherOnBothFlanks) {
  add(2, "cavalry", 0, {12, 12});
  add(2, "siege", 0, {12, 14});
  run_steps(
      R"(parallel { group fast with 2 cavalry { move to left_flank  wait for slow  attack all }
                          group slow with 2 siege { move to right_flank  wait for fast  attack building } })",
      2400);
  const int together = when("wait for slow", Status::done);
  EXPECT_GT(together, when("move to left_flank", Status::done) + 300);
  EXPECT_NEAR(together, when("move to right_flank", Status::done), 15);
  EXPECT_EQ(near("cavalry", {58, 34}, 6, together), 2);
  EXPECT_EQ(near("siege", {34, 58}, 6, together), 2);
}

TEST_F(Manoeuvres, GroupsWhoseSizesAreFormulasShareOutThoseWhoAreThere) {
  add(9, "melee", 0, {12, 12});
  run_steps(
      "parallel { group left with max(1, idle(melee) / 3) melee { hold at left_flank until cycle < "
      "0 }"
      " group right with max(2, idle(melee) * 2 / 3) melee { hold at right_flank until cycle < 0 } "
      "}",
      1500);
  EXPECT_EQ(near("melee", {58, 34}, 6), 3);
  EXPECT_EQ(near("melee", {34, 58}, 6), 6);
}

TEST_F(Manoeuvres, AnAttackGoesByItsRouteAndTakesOnlyWhatIsAtItsPlace) {
  add(3, "melee", 0, {12, 12});
  engine.world.add("farm", 1, {47, 53}).hit_points = 20;
  engine.world.add("farm", 1, {24, 24}).hit_points = 20;
  int farthest_east = 0;
  run_steps("attack farm with 3 melee via way(40) left 25 at enemy_base", 2400, [&] {
    const auto view = engine.world.view();
    for (const auto* unit : view.own())
      farthest_east = std::max(farthest_east, unit->tile.x - unit->tile.y);
  });
  EXPECT_GE(farthest_east, 28);
  EXPECT_EQ(enemies("farm"), 1);
  EXPECT_THAT(history("attack farm with 3 melee via way(40) left 25 at enemy_base"),
              EndsWith("done"));
}

TEST_F(Manoeuvres, AnAttackTakesThoseWhoArePostedButNotAGroupOfGuards) {
  add(5, "ranged", 0, {12, 12});
  run_steps(
      "parallel { group guards with 2 ranged { hold at mine ahead 12 left 8 }  hold at way(40)  "
      "attack all with 3 ranged cue cycle > 600 }",
      1200);
  EXPECT_EQ(near("ranged", {24, 24}, 4, 600), 3);
  EXPECT_EQ(near("ranged", {46, 46}, 9), 3);
  EXPECT_EQ(near("ranged", {15, 4}, 5), 2);
  const auto orders = events<traces::OrderGiven>();
  EXPECT_TRUE(std::any_of(orders.begin(), orders.end(), [](const auto& given) {
    return given.command.order.kind == OrderKind::stand_ground;
  }));
}

TEST_F(Manoeuvres, WorkersAttackAndLeaveSomeAtWork) {
  add(4, "worker", 0, {12, 12});
  add(1, "worker", 1, {44, 44});
  run_steps("attack all with 4 worker keep 3", 1500);
  EXPECT_EQ(enemies("worker"), 0);
  EXPECT_EQ(near("worker", {46, 46}, 8), 5);
}

TEST_F(Manoeuvres, ARaidThatIsWipedOutDoesNotEndThePlan) {
  add(1, "melee", 0, {12, 12});
  run("behavior r for raid(all) { group g with 1 melee { attack all } }"
      "behavior plan for win { achieve raid(all)  train worker  hold cue cycle < 0 }",
      600, [&] {
        if (engine.state().cycle.count() > 100) kill("melee");
      });
  EXPECT_THAT(history("achieve raid(all)"), EndsWith("failed"));
  EXPECT_THAT(ordered(), ElementsAre("worker"));
  EXPECT_EQ(history("plan"), "waiting running cancelled");
}

TEST_F(Manoeuvres, AnAnswerIsRaisedOnlyByTheEnemyAndItsSoldiersJoinTheAttack) {
  const std::string cases =
      "behavior a for answer_flyers { train ranged up to 2 * enemies(flyer) }"
      "behavior plan for win { attack all with 1 melee cue cycle > 600 }";
  add(1, "barracks", 0, {12, 4});
  add(1, "mill", 0, {6, 16});
  add(1, "melee", 0, {12, 12});
  Rehearsal calm;
  calm.engine.world = engine.world;
  calm.run(cases, 600);
  EXPECT_EQ(calm.count("ranged"), 0);
  add(1, "flyer", 1, {61, 2});
  run(cases, 1050);
  EXPECT_EQ(count("ranged"), 2);
  EXPECT_EQ(near("ranged", {12, 8}, 12), 0);
}

TEST_F(Manoeuvres, ABuilderStaysInTheFieldUntilItsNextBuildingCanBePaidFor) {
  engine.world.state.players[0].stock = {600, 1000};
  run_steps(
      "parallel { harvest gold up to 3  sequence { build tower at way(70)  build tower at way(70) "
      "left 4 } }",
      2400);
  std::set<game::UnitId> builders;
  for (const auto& given : events<traces::OrderGiven>()) {
    if (given.command.order.kind == OrderKind::build)
      builders.insert(given.command.order.actors[0]);
  }
  EXPECT_EQ(near("tower", {36, 35}, 6), 2);
  EXPECT_EQ(builders.size(), 1);
}

TEST_F(Manoeuvres, ASavedAgentGoesOnWithItsGroupsAndFormulas) {
  add(3, "melee", 0, {12, 12});
  add(4, "worker", 1, {52, 52});
  const auto library = parse(
      "behavior plan for win { parallel { maintain have(enemies(worker) + 1, worker)"
      " group g with 3 melee { hold via way(30) at way(60) until elapsed > 60  attack worker until "
      "kills >= 2  withdraw } } }");
  auto agent = make_agent(library);
  while (engine.state().cycle < game::Cycle(1500)) {
    auto restored = make_agent(library);
    restored.restore(agent.save());
    const auto commands = agent.act(engine.world.view());
    ASSERT_EQ(restored.act(engine.world.view()), commands);
    std::vector<game::Order> orders;
    orders.reserve(commands.size());
    for (const auto& command : commands) orders.push_back(command.order);
    engine.advance(orders);
  }
  EXPECT_EQ(enemies("worker"), 2);
}

}  // namespace
}  // namespace jalad::tests
