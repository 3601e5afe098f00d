#include "simulator/simulator.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::OrderKind;
using game::Tile;

struct Afloat : testing::Test {
  Afloat() {
    world.add_bases(1);
    world.add_strait(19, 23);
  }
  void run(const std::vector<game::Order>& orders, int beats) {
    if (!engine) engine.emplace(rules(), world.state, std::array{0, 1}, 1);
    engine->advance(orders);
    while (--beats > 0) engine->advance({});
  }
  [[nodiscard]] game::View view(int slot = 0) const { return {engine->state(), rules(), slot}; }

  World world;
  std::optional<simulator::Simulator> engine;
};

TEST_F(Afloat, PassengersGoDownWithTheirShip) {
  const auto ship = world.add("transport", 0, {18, 10}).id;
  const auto soldier = world.add("melee", 0, {14, 12}).id;
  run({{.kind = OrderKind::board, .actors = {soldier}, .target = ship}}, 10);
  run({{.kind = OrderKind::move, .actors = {ship}, .tile = Tile{21, 2}}}, 20);
  EXPECT_EQ(view().find(soldier)->tile, (Tile{21, 2}));
  engine->kill(ship);
  run({}, 1);
  EXPECT_EQ(view().find(soldier), nullptr);
}

TEST_F(Afloat, ARazedPlatformLeavesItsOilInThePatch) {
  const auto platform = world.add("platform", 0, {20, 10}).id;
  run({}, 1);
  engine->kill(platform);
  run({}, 1);
  const auto& patch = engine->state().units.back();
  EXPECT_EQ(rules()[patch.type].name, "unit-oil-patch");
  EXPECT_EQ(patch.amount, 50'000);
}

TEST_F(Afloat, AutoCastLastsUntilItIsSwitchedOff) {
  world.state.players[0].researched = {type("upgrade-healing")};
  const auto paladin = world.add("elite-cavalry", 0, {10, 20}).id;
  auto& hurt = world.add("melee", 0, {11, 20});
  hurt.hit_points = 10;
  game::Order order{.kind = OrderKind::auto_cast, .actors = {paladin}, .spell = "spell-healing"};
  run({order}, 4);
  EXPECT_EQ(view().find(hurt.id)->hit_points, 10 + game::first_mana / 6);
  order.on = false;
  run({order}, 60);
  EXPECT_EQ(view().find(hurt.id)->hit_points, 10 + game::first_mana / 6);
}

TEST_F(Afloat, TheRaisedDeadLastTheirTime) {
  const auto knight = world.add("caster", 1, {27, 10}).id;
  const auto victim = world.add("worker", 1, {28, 12}).id;
  run({}, 1);
  engine->kill(victim);
  run({}, 1);
  run({{.kind = OrderKind::cast,
        .actors = {knight},
        .tile = Tile{28, 12},
        .spell = "spell-raise-dead"}},
      8);
  EXPECT_EQ(view(1).count(type("unit-skeleton")), 1);
  run({}, 245);
  EXPECT_EQ(view(1).count(type("unit-skeleton")), 0);
}

TEST_F(Afloat, ASavedGameGoesOnAlikeAmidAVoyageAndAStorm) {
  const auto ship = world.add("transport", 0, {18, 10}).id;
  const auto soldier = world.add("melee", 0, {17, 10}).id;
  const auto mage = world.add("caster", 0, {17, 26}).id;
  run({{.kind = OrderKind::board, .actors = {soldier}, .target = ship},
       {.kind = OrderKind::cast,
        .actors = {mage},
        .tile = Tile{27, 27},
        .spell = "spell-blizzard"}},
      2);
  run({{.kind = OrderKind::unload, .actors = {ship}, .tile = Tile{24, 4}}}, 2);
  simulator::Simulator resumed(rules(), engine->save());
  for (int beat = 0; beat < 30; ++beat) resumed.advance({});
  run({}, 30);
  EXPECT_EQ(resumed.state(), engine->state());
  EXPECT_EQ(view().find(soldier)->tile.x, 25);
  EXPECT_LT(view().enemies().at(0)->hit_points, 1000);
}

}  // namespace
}  // namespace jalad::tests
