#include "game/beliefs.h"

#include "game/landmarks.h"
#include "game/legality.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Known;
using game::Tile;

/// We have the north-west of three start places, and the enemy the one farthest from it.
struct UnderFog : testing::Test {
  UnderFog() {
    world.add("hall", 0, {4, 4});
    scout = &world.add("melee", 0, {10, 10});
    hall = world.add("hall", 1, {54, 54}).id;
  }

  game::View look(int cycles = 15) {
    world.state.cycle += game::Cycle(cycles);
    return {beliefs.update(world.state), rules(), 0};
  }
  game::View look_from(Tile tile) {
    scout->tile = tile;
    return look();
  }
  void remove(game::UnitId id) {
    std::erase_if(world.state.units, [&](const game::Unit& unit) { return unit.id == id; });
  }
  static int read(const game::View& view, const behaviors::Call& sensor) {
    return vocabulary().read_sensor(sensor, view);
  }

  World world{64};
  game::Unit* scout = nullptr;
  game::UnitId hall{};
  game::Beliefs beliefs{rules(), 0, {{6, 6}, {6, 40}, {56, 56}}};
};

TEST(Sight, IsACircleRoundTheUnitsBoxThatResearchWidensAndAlliesShare) {
  World world(64);
  world.state.players.push_back({.slot = 2, .allies = {0}});
  world.state.players[0].allies = {2};
  world.add("hall", 0, {20, 20});
  world.add("ranged", 0, {1, 50});
  world.add("melee", 2, {63, 1});
  const auto seen = [&](game::Eyes eyes) {
    return game::tiles_in_sight(world.state, rules(), 0, eyes);
  };
  const auto tiles = seen(game::Eyes::team);
  world.state.terrain->ground().for_each([&](Tile tile) {
    ASSERT_EQ(tiles.has(tile), std::ranges::any_of(world.state.units, [&](const game::Unit& unit) {
                const auto& kind = rules()[unit.type];
                return distance(game::Box{unit.tile, kind.size}, {tile}) <= kind.sight;
              }));
  });
  EXPECT_FALSE(seen(game::Eyes::own).has({63, 1}));
  EXPECT_FALSE(tiles.has({7, 50}));
  world.state.units[1].type = rules().id("unit-ranger");
  const Tile beyond{2 + rules()[world.state.units[1].type].sight, 50};
  EXPECT_FALSE(seen(game::Eyes::own).has(beyond));
  world.state.players[0].researched = {type("ranged-sight")};
  EXPECT_TRUE(seen(game::Eyes::own).has(beyond));
}

TEST(Sight, AnAllysDetectorShowsASubmarineToTheWholeTeam) {
  World world;
  world.state.players.push_back({.slot = 2, .allies = {0}});
  world.state.players[0].allies = {2};
  const auto& submarine = world.add("submarine", 1, {20, 20});
  world.add("destroyer", 0, {17, 20});
  for (const bool detected : {false, true}) {
    if (detected) world.add("scout", 2, {24, 20});
    EXPECT_EQ(world.view().hidden(submarine), !detected);
    EXPECT_EQ(game::sighted(world.state, rules(), 0, game::Eyes::team).empty(), !detected);
  }
}

TEST_F(UnderFog, TheEnemyIsPresumedAtTheNearestStartUntilThatIsFoundEmpty) {
  EXPECT_FALSE(vocabulary().holds(vocabulary().success(behaviors::win_goal()), look()));
  EXPECT_EQ(look().find(hall), nullptr);
  EXPECT_EQ(enemy_home(look()), (Tile{6, 40}));
  EXPECT_EQ(game::Landmarks(look()).locate({game::Anchor::unexplored}).tile, (Tile{6, 40}));
  const int unexplored = read(look(), {"unexplored"});

  EXPECT_EQ(enemy_home(look_from({6, 38})), (Tile{56, 56}));
  EXPECT_EQ(read(look(), {"unlocated"}), 1);
  EXPECT_LT(read(look(), {"unexplored"}), unexplored);

  const auto found = look_from({52, 55});
  EXPECT_EQ(read(found, {"unlocated"}), 0);
  EXPECT_THAT(game::ids(found.enemies()), testing::ElementsAre(hall));
  look_from({10, 10});
  EXPECT_NEAR(read(look(900), {"staleness"}), 900, 60);
}

TEST_F(UnderFog, AStartThatNobodyComesNearerToIsLeftForTheNext) {
  look();
  look(8000);
  look_from({10, 20});
  EXPECT_EQ(enemy_home(look(8000)), (Tile{6, 40}));
  EXPECT_EQ(enemy_home(look(1500)), (Tile{56, 56}));
}

TEST_F(UnderFog, ABuildingIsRememberedAsItWasUntilItsPlaceIsSeenAgain) {
  auto& farm = world.add("farm", 1, {30, 30});
  const auto id = farm.id;
  look_from({28, 30});
  look_from({10, 10});
  farm.hit_points = 1;
  EXPECT_EQ(look().find(id)->hit_points, rules()[farm.type].hit_points);
  remove(id);
  EXPECT_EQ(look().find(id)->known, Known::remembered);
  EXPECT_TRUE(look_from({28, 30}).fallen(id));
}

TEST_F(UnderFog, AUnitThatVanishesIsNotDeadButOneThatFallsInSightIs) {
  auto& runner = world.add("melee", 1, {14, 10});
  const auto victim = world.add("melee", 1, {11, 10}).id;
  look();
  runner.tile = {40, 10};
  remove(victim);
  const auto view = look();
  EXPECT_TRUE(view.fallen(victim));
  EXPECT_EQ(view.find(runner.id)->tile, (Tile{15, 10}));
  game::Order attack{.kind = game::OrderKind::attack, .actors = {scout->id}, .target = runner.id};
  EXPECT_EQ(game::Referee(view).refusal(attack), "its target is out of sight");
  aim_at_what_is_known(attack, view);
  EXPECT_EQ(game::Referee(view).refusal(attack), std::nullopt);

  look(300);
  const auto later = look_from({15, 10});
  EXPECT_EQ(later.find(runner.id), nullptr);
  EXPECT_FALSE(later.fallen(runner.id));
  EXPECT_EQ(read(later, {"enemies", {"army"}}), 1);
}

TEST_F(UnderFog, ResearchStockWorkAndWhatIsIndoorsStayUnknown) {
  world.state.players[1].researched = {type("melee-damage-1", game::Race::orc)};
  world.state.units[2].activity = game::Activity::training;
  const auto inside = world.add("worker", 1, {54, 54}).id;
  auto& caster = world.add("caster", 1, {51, 53});
  caster.mana = 200;
  caster.target = {4, 4};
  const auto view = look_from({52, 55});
  EXPECT_TRUE(view.player(1).researched.empty());
  EXPECT_EQ(view.player(1).stock, game::Resources());
  EXPECT_TRUE(view.find(hall)->idle());
  EXPECT_EQ(view.find(inside), nullptr);
  EXPECT_EQ(view.find(caster.id)->mana, 0);
  EXPECT_EQ(view.find(caster.id)->target, std::nullopt);
}

TEST_F(UnderFog, TheMapIsKnownAsItBeganUntilAChangeIsSeen) {
  world.paint({{30, 30}}, game::Ground::forest);
  auto& mine = world.add("unit-gold-mine", game::neutral_slot, {32, 30});
  look();
  world.paint({{30, 30}}, game::Ground::land);
  mine.amount = 100;
  const auto unseen = look();
  EXPECT_EQ((unseen.terrain()[{30, 30}]), game::Ground::forest);
  EXPECT_EQ(unseen.mines().at(0)->amount, 50'000);
  const auto seen = look_from({29, 30});
  EXPECT_EQ((seen.terrain()[{30, 30}]), game::Ground::land);
  EXPECT_EQ(seen.mines().at(0)->amount, 100);
}

TEST_F(UnderFog, AMapThatChangesItsSizeIsRefused) {
  look();
  world.state.terrain = World(128).state.terrain;
  EXPECT_THAT(input_error([&] { look(); }), testing::HasSubstr("changes its size"));
}

TEST_F(UnderFog, ThirtySecondsAfterItsLastHallAnEnemyShowsAsDotsAndThenItsEndIsKnown) {
  const auto barracks = world.add("barracks", 1, {30, 2}).id;
  look_from({52, 55});
  remove(hall);
  const auto searching = look();
  EXPECT_TRUE(searching.fog()->search_since);
  EXPECT_NE(searching.enemies().at(0)->tile, (Tile{30, 2}));

  const auto revealed = look(915);
  ASSERT_EQ(revealed.enemies().size(), 1U);
  EXPECT_EQ(revealed.enemies()[0]->tile, (Tile{30, 2}));
  EXPECT_EQ(revealed.enemies()[0]->known, Known::presumed);
  EXPECT_EQ(read(revealed, {"enemies", {"barracks"}}), 0);
  remove(barracks);
  EXPECT_TRUE(look().enemies().empty());
}

TEST_F(UnderFog, ADotOnEmptyWaterIsTakenForASubmarine) {
  world.paint({{20, 20}, 10}, game::Ground::water);
  world.add("submarine", 1, {22, 22});
  const auto platform = world.add("platform", 1, {26, 26}).id;
  look();
  remove(hall);
  look();
  EXPECT_EQ(read(look(915), {"enemies", {"submarine"}}), 0);
  EXPECT_EQ(read(look(), {"enemies", {"platform"}}), 1);
  remove(platform);
  look_from({19, 22});
  EXPECT_EQ(read(look_from({10, 10}), {"enemies", {"submarine"}}), 1);
}

}  // namespace
}  // namespace jalad::tests
