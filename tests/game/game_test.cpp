#include "game/job.h"
#include "game/legality.h"
#include "game/survey.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace game;
using testing::HasSubstr;

TEST(Rules, HoldWargussFiguresForBothRaces) {
  const auto& footman = rules()[type("melee")];
  EXPECT_EQ(footman.name, "unit-footman");
  EXPECT_EQ(footman.cost.gold, 600);
  EXPECT_EQ(footman.time.count(), 360);
  EXPECT_EQ(footman.step_time.count(), 16);
  EXPECT_EQ(footman.weapon->period.count(), 25);
  EXPECT_EQ(rules()[type("unit-footman", Race::orc)].name, "unit-grunt");
  EXPECT_TRUE(rules().is_a(type("castle"), type("hall")));
  EXPECT_FALSE(rules().is_a(type("hall"), type("keep")));
}

TEST(Rules, EveryRoleIsMadeTheSameWayByBothRaces) {
  for (const auto& role : rules().data().roles) {
    const auto human = rules().id(role.human);
    const auto orc = rules().id(role.orc);
    ASSERT_EQ(rules()[human].made_with, rules()[orc].made_with) << role.name;
    if (rules()[human].made_with) {
      EXPECT_EQ(rules().role_of(rules().makers(human)[0]), rules().role_of(rules().makers(orc)[0]));
    }
  }
}

TEST(Rules, ADanglingNameIsRefused) {
  auto data = rules().data();
  data.types[0].needs = {{"unit-frm"}};
  EXPECT_THAT(input_error([&] { Rules{data}; }), HasSubstr("did you mean 'unit-farm'"));
}

struct Legality : testing::Test {
  Legality() { world.add_bases(1); }
  [[nodiscard]] std::string verdict(Order order) const {
    return Referee(world.view()).refusal(order).value_or("legal");
  }
  [[nodiscard]] std::string make(OrderKind kind, UnitId actor, const char* role,
                                 std::optional<Tile> tile = {}) const {
    return verdict({.kind = kind, .actors = {actor}, .tile = tile, .product = type(role)});
  }

  World world;
  UnitId hall{2};
  UnitId farm{3};
  UnitId worker{5};
  UnitId enemy{6};
};

TEST_F(Legality, OnlyWhatAPersonIsOffered) {
  EXPECT_EQ(make(OrderKind::train, hall, "worker"), "legal");
  EXPECT_THAT(make(OrderKind::train, farm, "flyer"), HasSubstr("unit-farm cannot train"));
  EXPECT_THAT(make(OrderKind::train, enemy, "worker"), HasSubstr("not one of ours"));
  EXPECT_THAT(make(OrderKind::upgrade, hall, "keep"), HasSubstr("needs unit-human-barracks"));
  EXPECT_THAT(verdict({.kind = OrderKind::cancel_build, .actors = {worker}}),
              HasSubstr("cannot cancel_build"));
  EXPECT_THAT(verdict({.kind = OrderKind::move, .actors = {worker}, .tile = {{32, 0}}}),
              HasSubstr("off the map"));
  EXPECT_THAT(verdict({.kind = OrderKind::cast, .actors = {worker}, .spell = "spell-blizzard"}),
              HasSubstr("cannot cast"));
  EXPECT_THAT(verdict({.kind = OrderKind::attack,
                       .actors = {worker},
                       .target = world.add("flyer", 1, {9, 20}).id}),
              HasSubstr("cannot attack"));
  world.state.players[0].forbidden = {type("worker")};
  EXPECT_THAT(make(OrderKind::train, hall, "worker"), HasSubstr("forbids"));
}

TEST_F(Legality, ASpellMustBeResearchedAndPaidFor) {
  auto& mage = world.add("caster", 0, {14, 9});
  const Order blizzard{
      .kind = OrderKind::cast, .actors = {mage.id}, .tile = Tile{20, 9}, .spell = "spell-blizzard"};
  EXPECT_THAT(verdict(blizzard), HasSubstr("cannot cast"));
  world.state.players[0].researched = {type("upgrade-blizzard")};
  mage.mana = 24;
  EXPECT_EQ(verdict(blizzard), "spell-blizzard needs 25 mana");
  mage.mana = 25;
  EXPECT_EQ(verdict(blizzard), "legal");
}

TEST_F(Legality, SitesKeepOffTreesBuildingsAndMines) {
  EXPECT_EQ(make(OrderKind::build, worker, "farm", Tile{20, 10}), "legal");
  for (const Tile tile : {Tile{3, 13}, Tile{9, 8}, Tile{31, 5}})
    EXPECT_THAT(make(OrderKind::build, worker, "farm", tile), HasSubstr("cannot stand"));
  EXPECT_FALSE(can_place(world.view(), type("hall"), {5, 0}));
  EXPECT_TRUE(can_place(world.view(), type("hall"), {6, 0}));
}

TEST_F(Legality, OneBeatsOrdersShareOnePurse) {
  world.state.players[0].stock.gold = 500;
  const auto view = world.view();
  Referee referee(view);
  Order order{.kind = OrderKind::train, .actors = {hall}, .product = type("worker")};
  EXPECT_FALSE(referee.refusal(order));
  EXPECT_THAT(referee.refusal(order).value(), HasSubstr("costs too much"));
}

TEST_F(Legality, AGroupLosesOnlyThoseWhoCannotObey) {
  Order order{.kind = OrderKind::harvest,
              .actors = {worker, enemy, world.add("worker", 0, {0, 0}).id},
              .target = UnitId{1}};
  EXPECT_FALSE(Referee(world.view()).refusal(order));
  EXPECT_THAT(order.actors, testing::ElementsAre(worker));
}

TEST(Job, ABuilderHasTimeToFinishItsStrokeButNotToTurnAway) {
  World world;
  auto& builder = world.add("worker", 0, {1, 1});
  auto job = Job::start(
      {.kind = OrderKind::build, .actors = {builder.id}, .tile = {{9, 9}}, .product = type("farm")},
      world.view());
  const auto stage_when_heading_for = [&](Tile target) {
    builder.target = target;
    world.state.cycle += beat;
    job.follow(world.view());
    return job.stage;
  };
  EXPECT_EQ(stage_when_heading_for({0, 1}), Job::Stage::issued);
  EXPECT_EQ(stage_when_heading_for({9, 9}), Job::Stage::issued);
  EXPECT_EQ(stage_when_heading_for({0, 1}), Job::Stage::failed);
}

TEST(Result, AWallKeepsAPlayerAliveAndAnAllyDoesNot) {
  World world;
  world.add("worker", 0, {1, 1});
  world.add("wall", 1, {5, 5});
  EXPECT_FALSE(result_for(0, world.state, rules()));
  EXPECT_EQ(world.view().enemies().size(), 1);
  const auto farm = world.add("farm", 1, {7, 7}).id;
  EXPECT_EQ(world.view().enemies(), Units{world.state.find(farm)});
  world.state.players[0].allies = {1};
  EXPECT_EQ(result_for(0, world.state, rules()), Result::win);
  EXPECT_TRUE(world.view().enemies().empty());
  world.state.units.resize(1);
  EXPECT_EQ(result_for(1, world.state, rules()), Result::loss);
}

TEST(Spatial, TheWayThroughAForestIsWhereItIsThinnest) {
  World world;
  world.add_bases(1);
  for (int y = 0; y < 32; y += 4) world.paint({{18, y}, 4}, Ground::forest);
  world.paint({{18, 2}, 3}, Ground::land);
  EXPECT_FALSE(enemy_reachable(world.view()));
  const auto trees = trees_in_the_way(world.view());
  ASSERT_EQ(trees.size(), 1);
  world.paint({trees[0]}, Ground::land);
  EXPECT_TRUE(enemy_reachable(world.view()));
}

TEST(Survey, AGoodSiteBlocksNeitherAPassNorTheMine) {
  World world;
  world.add_bases(1);
  for (int y = 0; y < 32; y += 2) world.paint({{20, y}, 2}, y == 10 ? Ground::land : Ground::rock);
  const auto view = world.view();
  const Survey survey(view);
  for (const Tile tile : {Tile{20, 10}, Tile{4, 3}}) {
    EXPECT_TRUE(can_place(view, type("farm"), tile));
    EXPECT_FALSE(survey.good_site(type("farm"), tile));
  }
  EXPECT_TRUE(survey.good_site(type("farm"), {13, 8}));
}

TEST(Sites, AFurtherHallStandsByAFreeMineOrNowhere) {
  World world(48);
  world.add_bases(1);
  world.add("unit-gold-mine", game::neutral_slot, {2, 40});
  const auto view = world.view();
  const game::Survey survey(view);
  EXPECT_TRUE(survey.good_site(type("hall"), {9, 40}));
  EXPECT_FALSE(survey.good_site(type("hall"), {20, 40}));
}

TEST(Obtainable, WhatNeedsAnUpgradeThatIsUnderWayNeedsNoMoreOil) {
  World world;
  world.add_bases(1);
  world.add("barracks", 0, {12, 12});
  world.state.players[0].stock.oil = 0;
  EXPECT_FALSE(game::obtainable(world.view(), type("stables")));
  for (auto& unit : world.state.units) {
    if (unit.type == type("hall")) unit.activity = game::Activity::upgrading;
  }
  EXPECT_TRUE(game::obtainable(world.view(), type("keep")));
  EXPECT_TRUE(game::obtainable(world.view(), type("stables")));
}

TEST(Home, WithoutAHallIsWhereTheWorkersCanWalk) {
  World world(32);
  for (int y = 0; y < 32; y += 4) world.paint({{12, y}, 4}, game::Ground::water);
  world.add("shipyard", 0, {12, 4});
  world.add("guard-tower", 0, {20, 4});
  world.add("flyer", 0, {13, 20});
  world.add("worker", 0, {3, 3});
  EXPECT_EQ(world.view().home(), (game::Tile{3, 3}));
  const auto farm = world.add("farm", 0, {6, 20}).id;
  const auto view = world.view();
  EXPECT_EQ(view.home(), view.box(*view.find(farm)).center());
}

}  // namespace
}  // namespace jalad::tests
