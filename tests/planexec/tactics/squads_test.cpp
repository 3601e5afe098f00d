#include "planexec/tactics/squads.h"

#include "planexec/agent/arbiter.h"
#include "planexec/tactics/machine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::ElementsAre;

struct Squads : testing::Test {
  std::vector<game::Command> act(const std::vector<behaviors::Mission>& missions,
                                 int cycles = 300) {
    world.state.cycle += game::Cycle(cycles);
    return squads.act(world.view(), missions, config);
  }

  World world{64};
  tactics::TacticsConfig config{
      .formation = false, .avoid_threat = false, .fight = false, .retreat = false};
  tactics::Squads squads;
  game::Unit& hall = world.add("hall", 0, {2, 2});
  game::Unit& first = world.add("melee", 0, {8, 8});
  game::Unit& second = world.add("ranged", 0, {9, 8});
  game::Unit& farm = world.add("farm", 1, {50, 50});
  behaviors::Mission mission{1, 7, {first.id, second.id}, "all"};
};

TEST_F(Squads, GatherShortOfTheTargetAndThenAttackMove) {
  const auto gather = act({mission}).at(0);
  EXPECT_EQ(gather.node, 7);
  EXPECT_NEAR(steps(*gather.order.tile, farm.tile), config.staging_distance, 1);
  first.tile = *gather.order.tile;
  second.activity = game::Activity::busy;
  EXPECT_TRUE(act({mission}).empty());
  second.tile = first.tile;
  const auto attack = act({mission}).at(0).order;
  EXPECT_EQ(attack.tile, farm.tile);
  EXPECT_THAT(attack.actors, ElementsAre(first.id, second.id));
}

TEST_F(Squads, WithoutGatheringTheyGoStraightAtSoldiersBeforeFarms) {
  config.gather = false;
  const auto guard = world.add("melee", 1, {55, 55}).tile;
  EXPECT_EQ(act({mission}).at(0).order.tile, guard);
}

TEST_F(Squads, FarFromTheirTargetTheyLookAgainLessOften) {
  config.gather = false;
  act({mission});
  const auto raider = world.add("melee", 1, {20, 20}).tile;
  first.activity = second.activity = game::Activity::busy;
  EXPECT_TRUE(act({mission}, config.retarget_period.count()).empty());
  EXPECT_EQ(act({mission}).at(0).order.tile, raider);
}

TEST_F(Squads, ShootAcrossWhatTheyCannotCross) {
  for (int y = 0; y < 64; y += 2) world.paint({{48, y}, 2}, game::Ground::forest);
  const auto order = act({mission}).at(0).order;
  EXPECT_EQ(order.target, farm.id);
  EXPECT_THAT(order.actors, ElementsAre(second.id));
}

TEST_F(Squads, DoNotTryToFormUpInALane) {
  config = {.gather = false, .avoid_threat = false, .retreat = false};
  mission.units.clear();
  for (int x = 20; x < 32; ++x) mission.units.push_back(world.add("melee", 0, {x, 32}).id);
  const auto guard = world.add("melee", 1, {48, 32}).tile;
  const auto in_the_open = act({mission}).size();
  squads = {};
  for (const int y : {24, 33}) {
    for (int x = 16; x < 48; x += 8) world.paint({{x, y}, 8}, game::Ground::forest);
  }
  const auto in_a_lane = act({mission});
  EXPECT_GT(in_the_open, 6U);
  ASSERT_EQ(in_a_lane.size(), 1U);
  EXPECT_EQ(in_a_lane[0].order.tile, guard);
}

TEST_F(Squads, MarchOnUnderFlyersThatTheyCannotHit) {
  config = {.gather = false, .formation = false};
  mission.units = {first.id};
  first.tile = {30, 30};
  const auto goal = farm.tile;
  for (int i = 0; i < 3; ++i) world.add("flyer", 1, {26 + 2 * i, 33});
  const auto order = act({mission}).at(0).order;
  EXPECT_EQ(order.kind, game::OrderKind::attack);
  EXPECT_EQ(order.tile, goal);
}

TEST_F(Squads, KeepUpASiegeWhileTheirArchersTakeOnAFlyer) {
  config = {.gather = false, .avoid_threat = false, .retreat = false};
  second.tile = {38, 40};
  const auto archer = second.id;
  const auto ballista = world.add("siege", 0, {40, 40}).id;
  const auto tower = world.add("guard-tower", 1, {48, 40}).id;
  const auto flyer = world.add("flyer", 1, {38, 45}).id;
  mission = {1, 7, {archer, ballista}, "defense"};
  std::map<game::UnitId, std::optional<game::UnitId>> targets;
  for (int beat = 0; beat < 3; ++beat) {
    for (const auto& command : act({mission}, 15))
      targets[command.order.actors[0]] = command.order.target;
  }
  EXPECT_EQ(targets[ballista], tower);
  EXPECT_EQ(targets[archer], flyer);
}

TEST_F(Squads, FlyersAimWhereNoFriendIsBehindTheTarget) {
  config = {.gather = false, .retreat = false};
  const auto west = world.add("flyer", 0, {47, 51}).id;
  const auto east = world.add("flyer", 0, {53, 51}).id;
  const auto other_farm = world.add("farm", 1, {46, 46}).id;
  world.add("farm", 1, {2, 60});  // The last two enemies would be worth hurting a friend.
  mission.units = {west, east};
  std::map<game::UnitId, game::Order> orders;
  for (const auto& command : act({mission})) orders[command.order.actors[0]] = command.order;
  EXPECT_EQ(orders[west].target, other_farm);
  // The other has no such aim, and backs off.
  EXPECT_EQ(orders[east].kind, game::OrderKind::move);
  EXPECT_EQ(orders[east].tile, (game::Tile{56, 51}));
}

TEST_F(Squads, ComeHomeWhenTheMissionEnds) {
  act({mission});
  first.tile = {40, 40};
  const auto order = act({}).at(0).order;
  EXPECT_THAT(order.actors, ElementsAre(first.id));
  EXPECT_LT(steps(*order.tile, hall.tile), 15);
}

TEST_F(Squads, OfOneTaskMergeWhenTheyMeet) {
  config = {};
  const behaviors::Mission more{2, 7, {world.add("melee", 0, {10, 9}).id}, "all"};
  const behaviors::Mission other{3, 8, {world.add("melee", 0, {9, 9}).id}, "all"};
  for (int i = 0; i < 2; ++i) act({mission, more, other});
  ASSERT_EQ(squads.all.size(), 2U);
  EXPECT_EQ(squads.all[0].units.size(), 3U);
}

TEST(Blending, TheMostUrgentIntentWinsAndIsNotRepeated) {
  using Urgency = tactics::Intent::Urgency;
  World world;
  auto& unit = world.add("melee", 0, {1, 1});
  const std::vector<tactics::Intent> intents{
      {unit.id, Urgency::strike, game::OrderKind::attack, game::Tile{9, 9}},
      {unit.id, Urgency::survive, game::OrderKind::move, game::Tile{0, 0}}};
  tactics::Blender blender;
  const auto orders = blender.blend(intents, world.view());
  ASSERT_EQ(orders.size(), 1U);
  EXPECT_EQ(orders[0].kind, game::OrderKind::move);
  unit.activity = game::Activity::busy;
  EXPECT_THAT(blender.blend(intents, world.view()), testing::IsEmpty());
}

TEST(Chart, RefusesAFourthLevel) {
  using tactics::Stance;
  using Chart = tactics::Chart<Stance, int>;
  std::vector<Chart::State> states{
      {Stance::approach}, {Stance::gather, Stance::approach}, {Stance::advance, Stance::gather}};
  EXPECT_EQ(Chart(states).name(Stance::advance), "approach/gather/advance");
  states.push_back({Stance::engage, Stance::advance});
  EXPECT_THROW(Chart{states}, std::logic_error);
}

TEST(Arbiter, GivesAUnitOnlyItsHighestOrder) {
  const game::UnitId a{1};
  const game::UnitId b{2};
  const auto commands = agent::arbitrate(
      {{{.actors = {a}}, "plan"}, {{.actors = {a, b}}, "squad"}, {{.actors = {b}}, "squad"}});
  ASSERT_EQ(commands.size(), 2);
  EXPECT_THAT(commands[1].order.actors, ElementsAre(b));
}

}  // namespace
}  // namespace jalad::tests
