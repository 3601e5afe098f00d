#include "simulator/simulator.h"

#include "arena/arena.h"
#include "arena/measures/conformance.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/fields.h"
#include "support/installation.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::OrderKind;

std::vector<arena::Figure> recorded_figures() {
  return support::from_json<std::vector<arena::Figure>>(
      support::Json::read(support::bundled("tests/simulator/stratagus_figures.json"))["figures"]);
}

std::vector<arena::Figure> measure(const arena::Venue& venue) {
  const arena::Arena arena(rules(), venue);
  return arena::measure_conformance(
      [&](const game::Setup& setup) { return arena.make_engine(setup); }, rules());
}

TEST(Conformance, TheBuiltInEngineMissesStratagusOnlyWhereItIsKnownTo) {
  const auto real = recorded_figures();
  const auto ours = measure({});
  ASSERT_EQ(ours.size(), real.size());
  std::vector<std::string> beyond;
  for (std::size_t i = 0; i < real.size(); ++i) {
    EXPECT_EQ(ours[i].name, real[i].name);
    if (std::abs(ours[i].value - real[i].value) > real[i].tolerance) beyond.push_back(real[i].name);
  }
  // The known miss, which docs/results.md gives with its figures.
  EXPECT_THAT(beyond, testing::ElementsAre("battle: 2 flyer against 6 ranged"));
}

using RealConformance = RealEngineTest;

TEST_F(RealConformance, TheRecordedFiguresAreStratagussOwn) {
  const arena::Venue venue{.engine = "stratagus", .stratagus = installation};
  const auto engine =
      arena::Arena(rules(), venue)
          .make_engine({wargus_files::find_map("homestead", {}), {{{0, ""}, {1, ""}}}})
          ->name();
  if (!engine.starts_with("Stratagus 3.3.2")) GTEST_SKIP() << engine;
  EXPECT_EQ(support::to_json(measure(venue)).pretty(1),
            support::to_json(recorded_figures()).pretty(1));
}

struct BuiltIn : testing::Test {
  BuiltIn() { world.add_bases(2); }
  simulator::Simulator& start() {
    return engine.emplace(rules(), world.state, std::array{0, 1}, 1);
  }
  void run(const std::vector<game::Order>& orders, int beats) {
    engine->advance(orders);
    while (--beats > 0) engine->advance({});
  }
  [[nodiscard]] game::View view() const { return {engine->state(), rules(), 0}; }

  World world;
  std::optional<simulator::Simulator> engine;
  game::UnitId mine{1};
  game::UnitId hall{2};
  game::UnitId first{5};
  game::UnitId second{6};
};

TEST_F(BuiltIn, MinesRunOutAndForestsOpen) {
  world.state.units[0].amount = 250;
  start();
  run({{.kind = OrderKind::harvest, .actors = {first}, .target = mine},
       {.kind = OrderKind::harvest, .actors = {second}, .tile = {{3, 14}}}},
      130);
  EXPECT_TRUE(view().mines().empty());
  EXPECT_TRUE(view().find(first)->idle());
  EXPECT_EQ(view().me().stock, (game::Resources{2250, 1100, 1000}));
  EXPECT_EQ(view().terrain()[(game::Tile{3, 14})], game::Ground::land);
}

TEST_F(BuiltIn, TrainingQueuesWaitsForFoodAndIsRefundedWhenCancelled) {
  for (int i = 0; i < 6; ++i) world.add("worker", 0, {12 + i, 12});
  start();
  const game::Order train{.kind = OrderKind::train, .actors = {hall}, .product = type("worker")};
  run({train, train}, 60);
  EXPECT_EQ(view().count(type("worker")), 9);
  EXPECT_EQ(view().find(hall)->activity, game::Activity::training);
  run({{.kind = OrderKind::cancel_train, .actors = {hall}}}, 1);
  EXPECT_EQ(view().me().stock.gold, 1600);
}

TEST_F(BuiltIn, RepairCostsAndMends) {
  const auto gun = world.add("siege", 0, {14, 7}).id;
  start();
  run({{.kind = OrderKind::attack, .actors = {gun}, .target = hall}}, 1);
  run({{.kind = OrderKind::stop, .actors = {gun}}}, 5);
  const int damage = 1200 - view().find(hall)->hit_points;
  ASSERT_GT(damage, 0);
  run({{.kind = OrderKind::repair, .actors = {first}, .target = hall}}, 40);
  EXPECT_EQ(view().find(hall)->hit_points, 1200);
  EXPECT_EQ(view().me().stock.gold, 2000 - (damage + 3) / 4);
}

TEST_F(BuiltIn, UnitsBlockAPassAndAreWalkedRoundElsewhere) {
  for (int y = 0; y < 32; ++y)
    world.paint({{20, y}}, y == 10 ? game::Ground::land : game::Ground::rock);
  const auto guard = world.add("worker", 0, {20, 10}).id;
  start();
  const game::Order cross{.kind = OrderKind::move, .actors = {first}, .tile = {{28, 10}}};
  run({cross}, 60);
  EXPECT_LT(view().find(first)->tile.x, 20);
  run({cross, {.kind = OrderKind::move, .actors = {guard}, .tile = {{23, 10}}}}, 60);
  EXPECT_EQ(view().find(first)->tile, (game::Tile{28, 10}));
}

TEST_F(BuiltIn, ACrowdThatSharesALongWayRoundARidgeArrivesSoonAfterOneAloneWould) {
  const auto beats_to_arrive = [&](int walkers) {
    world = World(96);
    world.add_bases(0);
    for (int y = 0; y < 70; ++y) world.paint({{48, y}}, game::Ground::rock);
    const game::Tile goal{80, 40};
    game::Order cross{.kind = OrderKind::move, .tile = goal};
    for (int i = 0; i < walkers; ++i)
      cross.actors.push_back(world.add("melee", 0, {20 - i % 3, 40 + i / 3}).id);
    start().advance({cross});
    const auto there = [&](game::UnitId id) { return steps(view().find(id)->tile, goal) <= 4; };
    int beats = 0;
    for (; beats < 400 && !std::all_of(cross.actors.begin(), cross.actors.end(), there); ++beats)
      engine->advance({});
    return beats;
  };
  const int alone = beats_to_arrive(1);
  EXPECT_LT(alone, 100);
  EXPECT_LT(beats_to_arrive(9), alone * 5 / 4);
}

TEST_F(BuiltIn, ATowerLooksAroundBetweenItsShots) {
  world.add("guard-tower", 0, {14, 12});
  const auto farm = world.add("farm", 1, {18, 12}).id;
  start();
  int hits = 0;
  for (int beat = 0; beat < 100; ++beat) {
    const int before = view().find(farm)->hit_points;
    run({}, 1);
    hits += view().find(farm)->hit_points < before ? 1 : 0;
  }
  EXPECT_EQ(hits, 20);  // One in 75 cycles, though a shot takes only 60.
}

TEST_F(BuiltIn, AUnitThatIsShotAtOnItsWayTurnsOnAShooterBeyondItsSight) {
  const auto soldier = world.add("cavalry", 0, {12, 12}).id;
  const auto tower = world.add("guard-tower", 1, {18, 17}).id;
  start();
  const int whole = view().find(tower)->hit_points;
  run({{.kind = OrderKind::attack, .actors = {soldier}, .tile = {{30, 12}}}}, 25);
  EXPECT_LT(view().find(tower)->hit_points, whole);
}

TEST_F(BuiltIn, AnIdleSoldierGoesBackToItsPostAfterAFight) {
  const auto soldier = world.add("cavalry", 0, {14, 12}).id;
  const auto intruder = world.add("farm", 1, {18, 12}).id;
  start();
  run({}, 260);
  EXPECT_EQ(view().find(intruder), nullptr);
  EXPECT_EQ(view().find(soldier)->tile, (game::Tile{14, 12}));
}

TEST_F(BuiltIn, OnlySpellsThatTheRulesDoNotDescribeAreLeftOut) {
  world.add("caster", 1, {22, 20});
  EXPECT_THAT(simulator::left_out(world.state, {0, 1}, rules()), testing::IsEmpty());
  auto older = rules().data();
  older.spells.clear();
  EXPECT_THAT(simulator::left_out(world.state, {0, 1}, game::Rules(older)),
              testing::ElementsAre(testing::HasSubstr("the spells (of unit-death-knight)")));
}

TEST(BuiltInGames, TheAgentWinsOnEveryBundledMapAndTheSeedDecidesHow) {
  arena::Arena arena(rules(), quick_venue());
  for (const auto& map : wargus_files::bundled_maps())
    EXPECT_EQ(arena.play({.map = map, .opponent = "idle"}).result, game::Result::win) << map;
  const auto hash = [&](int seed) {
    return arena
        .play({.map = "homestead",
               .opponent = "soldier-rush",
               .seed = seed,
               .max_cycles = game::Cycle(20'000)})
        .state_hash;
  };
  EXPECT_EQ(hash(1), hash(1));
  EXPECT_NE(hash(1), hash(2));
}

}  // namespace
}  // namespace jalad::tests
