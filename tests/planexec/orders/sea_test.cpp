#include "behaviors/print.h"
#include "learning/learn.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using testing::HasSubstr;

struct RichGame : testing::Test, Rehearsal {
  RichGame() { world.state.players[0].stock = {20'000, 20'000, 2000}; }

  void add_many(const char* role, int count, int y = 19) {
    for (int i = 0; i < count; ++i) world.add(role, 0, {6 + i, y});
  }
  void add_farms() {
    for (const int x : {0, 3, 6}) world.add("farm", 0, {x, 29});
  }
  [[nodiscard]] std::vector<game::Order> given(OrderKind kind) const {
    std::vector<game::Order> found;
    for (const auto& event : events<traces::OrderGiven>()) {
      if (event.command.order.kind == kind && !event.refused) found.push_back(event.command.order);
    }
    return found;
  }
  /// What the game teaches without its labels.
  [[nodiscard]] std::string lesson() const {
    return to_text(learning::learn(trace, "shown", vocabulary(),
                                   *casebase::standard_features().get("standard"))
                       .library);
  }

  World& world = engine.world;
};

struct Overseas : RichGame {
  Overseas() {
    world.add_strait(19, 23);
    add_farms();
  }
};

TEST_F(Overseas, APlanForLandGetsAFerry) {
  add_many("melee", 8);
  run("behavior plan for win { attack all with 8 melee }", 6000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_THAT(ordered(),
              testing::ElementsAre("mill", "shipyard", "foundry", "transport", "transport"));
  EXPECT_THAT(lesson(), HasSubstr("attack all with 8 melee reinforce 8 ferry 2"));
}

TEST_F(Overseas, OilIsGatheredForWhatLacksIt) {
  world.state.players[0].stock.oil = 0;
  world.add("unit-oil-patch", game::neutral_slot, {20, 24});
  run_steps("achieve have(1, smithy)", 4000);
  EXPECT_EQ(count("smithy"), 1);
  EXPECT_EQ(count("platform"), 1);
}

TEST_F(Overseas, WithoutOilAFerryIsNotWaitedFor) {
  world.state.players[0].stock.oil = 0;
  world.state.units[8].tile = {25, 26};  // The enemy's hall.
  add_many("siege", 2);
  run("behavior plan for win { attack all with 2 siege }", 4000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_THAT(ordered(), testing::IsEmpty());
}

TEST_F(Overseas, ALandingTakesItsEscortAlong) {
  add_many("melee", 6);
  world.add("transport", 0, {18, 12});
  const auto guard = world.add("destroyer", 0, {20, 1}).id;
  int escort_at = 0;
  run("behavior plan for win { attack all with 6 melee ferry 1 escort 1 }", 3000,
      [&] { escort_at = std::max(escort_at, world.state.find(guard)->tile.y); });
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_GT(escort_at, 20);
  EXPECT_THAT(lesson(), HasSubstr("ferry 1 escort 1"));
}

TEST_F(Overseas, AGroupIsFerriedToItsPlace) {
  add_many("melee", 3);
  world.add("transport", 0, {18, 12});
  run_steps("group with 3 melee { move to enemy_base }", 1500);
  EXPECT_THAT(history("move to enemy_base"), testing::EndsWith("done"));
  EXPECT_EQ(given(OrderKind::board).size(), 3U);
}

TEST_F(Overseas, AFleetShellsWhatItCanReachAndLeavesTheRest) {
  const auto farm = world.add("farm", 1, {25, 4}).id;
  world.add("farm", 1, {30, 0});
  for (const int y : {14, 18}) world.add("destroyer", 0, {20, y});
  run_steps("attack all with 2 destroyer", 5000);
  EXPECT_EQ(world.state.find(farm), nullptr);
  EXPECT_THAT(history("attack all with 2 destroyer"), testing::EndsWith("done"));
  EXPECT_THAT(lesson(), HasSubstr("for shell"));
}

TEST_F(Overseas, AFleetRetiresFromAStrongerOne) {
  world.add("shipyard", 0, {18, 0});
  const auto ours = world.add("destroyer", 0, {21, 12}).id;
  for (const int y : {26, 28, 30}) world.add("destroyer", 1, {21, y});
  run_steps("attack all with 1 destroyer", 900);
  EXPECT_NE(world.state.find(ours), nullptr);
  EXPECT_THAT(events<traces::SquadChanged>(),
              testing::Contains(testing::Field(&traces::SquadChanged::state, "sail/retire")));
}

TEST_F(Overseas, WhatIsLeftAfloatIsHunted) {
  world.state.units[8] = {.id = world.state.units[8].id,
                          .type = type("tanker", game::Race::orc),
                          .owner = 1,
                          .tile = {22, 29},
                          .hit_points = 30};
  add_many("melee", 2);
  run("behavior plan for win { attack all with 2 melee }", 5000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_THAT(ordered(), testing::Contains("destroyer"));
}

TEST_F(Overseas, ALastSubmarineIsSearchedForAndNotAttackedUnseen) {
  world.state.units[8] = {.id = world.state.units[8].id,
                          .type = type("submarine", game::Race::orc),
                          .owner = 1,
                          .tile = {22, 29},
                          .hit_points = 20};
  world.add("flyer", 0, {3, 3});
  add_many("melee", 2);
  run("behavior plan for win { attack all with 2 melee }", 6000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_EQ(report.refused, 0);
}

TEST(Settling, AFerriedWorkerBuildsAHallAndMinersFollow) {
  Rehearsal game;
  auto& world = game.engine.world = World(48);
  world.add_bases(8);
  world.state.units[0].amount = 1500;
  world.state.players[0].stock = {3000, 3000, 0};
  world.add_strait(19, 22);
  world.add_strait(37, 38);
  world.state.units.back().tile = {42, 40};
  const auto mine = world.add("unit-gold-mine", game::neutral_slot, {31, 4}).id;
  world.add("transport", 0, {18, 12});
  game.run_steps("maintain gather(gold, 8)", 5000);
  EXPECT_EQ(game.count("hall"), 2);
  EXPECT_GE(world.view().gatherers(game::Resource::gold), 4);
  EXPECT_LT(world.state.find(mine)->amount, 48'000);
}

/// Home is a beach two tiles wide, without a hall.
struct Islet : RichGame {
  Islet() {
    world = World(48);
    world.state.players[0].stock = {5000, 5000, 2000};
    for (const int y : {0, 16, 32}) world.paint({{0, y}, 16}, game::Ground::rock);
    world.add_strait(19, 23);
    world.add_strait(39, 40);
    world.add("farm", 0, {16, 0});
    world.add("foundry", 0, {18, 2});
    world.add("shipyard", 0, {18, 8});
    world.add("worker", 0, {16, 14});
    world.add("unit-gold-mine", game::neutral_slot, {33, 4});
    world.add("hall", 1, {43, 40});
  }
};

TEST_F(Islet, TheFerryIsBoughtBeforeAFirstHallThatHasNoSiteAtHome) {
  run_steps("achieve have(1, hall)", 5000);
  EXPECT_THAT(ordered(), testing::ElementsAre("transport", "hall"));
  EXPECT_EQ(count("hall"), 1);
}

TEST_F(Islet, WhatHasNoSiteAtHomeIsBuiltInAColony) {
  run_steps("achieve have(1, hall) achieve have(1, barracks)", 8000);
  EXPECT_EQ(count("barracks"), 1);
}

struct Breaching : RichGame {
  void bar_with(game::Ground ground) {
    for (int y = 0; y < 32; y += 2) world.paint({{20, y}, 2}, ground);
    add_many("melee", 3);
    add_farms();
  }
};

TEST_F(Breaching, CuttersFarFromHomeDoNotJamInTheirOwnLane) {
  world = World(64);
  world.add_bases(12);
  world.state.units.back().tile = {58, 58};
  for (int y = 0; y < 64; y += 8) world.paint({{44, y}, 8}, game::Ground::forest);
  run_steps("cut with 3 worker", 16'000);
  EXPECT_TRUE(game::enemy_reachable(world.view()));
  EXPECT_THAT(reasons(), testing::Not(testing::Contains("no tree is being cut")));
}

TEST_F(Breaching, AWallIsBrokenThrough) {
  bar_with(game::Ground::wall);
  run("behavior plan for win { breach with 3 melee attack all with 3 melee }", 3000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_THAT(lesson(), HasSubstr("breach with 3 melee"));
}

TEST_F(Breaching, RockIsBlastedByASapperWhoSparesOurOwn) {
  bar_with(game::Ground::rock);
  world.add("workshop", 0, {12, 12});
  run("behavior plan for win { attack all with 3 melee }", 5000);
  EXPECT_EQ(report.result, game::Result::win);
  EXPECT_THAT(ordered(), testing::ElementsAre("sapper"));
  EXPECT_EQ(count("melee"), 3);
}

struct Casting : RichGame {
  Casting() {
    add_farms();
    world.add("academy", 0, {12, 12});
    for (const int y : {20, 21, 22}) world.add("ranged", 1, {27, y});
  }
};

TEST_F(Casting, AStepResearchesItsSpellAndTheSquadCastsIt) {
  add_many("melee", 2);
  run(R"(behavior plan for win { parallel {
           cast spell-death-and-decay
           attack all with 1 caster, 2 melee cue count(upgrade-blizzard) >= 1 } })",
      3000);
  EXPECT_THAT(ordered(), testing::UnorderedElementsAre("upgrade-blizzard", "caster"));
  ASSERT_THAT(given(OrderKind::cast), testing::Not(testing::IsEmpty()));
  EXPECT_THAT(given(OrderKind::cast),
              testing::Each(testing::Field(&game::Order::spell, "spell-blizzard")));
  EXPECT_THAT(lesson(), HasSubstr("cast spell-blizzard"));
}

TEST_F(Casting, AutoCastIsSetOnceForEachCaster) {
  world.state.players[0].researched = {type("upgrade-slow")};
  add_many("caster", 1);
  run("behavior plan for win { parallel { autocast spell-slow train caster up to 2 } }", 600);
  EXPECT_EQ(given(OrderKind::auto_cast).size(), 2U);
  EXPECT_THAT(lesson(), HasSubstr("autocast spell-slow"));
}

TEST_F(Casting, AMisspelledSpellIsRefused) {
  for (const char* step : {"cast spell-blizard", "maintain use(spell-blizard)"}) {
    EXPECT_THAT(input_error([&] { parse(fmt::format("behavior b for win {{ {} }}", step)); }),
                HasSubstr("did you mean 'spell-blizzard'"));
  }
}

}  // namespace
}  // namespace jalad::tests
