// The orders that the planner does not give, each seen to take effect in Wargus itself.

#include "game/legality.h"
#include "stratagus_bridge/stratagus.h"
#include "support/temporary_folder.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using enum game::OrderKind;
using game::Activity;
using game::Tile;

/// Land, with the sea along the bottom.
constexpr auto map_setup = R"(
for slot, race in pairs({[0] = "human", "orc"}) do
  SetPlayerData(slot, "RaceName", race)
  for _, resource in ipairs({"gold", "wood", "oil"}) do SetPlayerData(slot, "Resources", resource, 9000) end
end
LoadTileModels("scripts/tilesets/summer.lua")
for y = 0, 31 do for x = 0, 31 do SetTile(y > 25 and 0x10 or y == 25 and 0x290 or 0x50, x, y, 0) end end
for _, unit in ipairs({{"town-hall", 0, 0}, {"human-barracks", 5, 0}, {"human-blacksmith", 9, 0},
    {"farm", 13, 0}, {"farm", 15, 0}, {"farm", 17, 0}, {"peasant", 5, 6}, {"footman", 8, 12}, {"knight", 2, 20},
    {"ballista", 10, 8}, {"mage", 20, 14}, {"balloon", 14, 14}, {"human-transport", 8, 26}}) do
  CreateUnit("unit-" .. unit[1], 0, {unit[2], unit[3]})
end
SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {0, 9}), 5000)
CreateUnit("unit-pig-farm", 1, {27, 14})
)";

struct RealOrders : RealEngineTest {
  void SetUp() override {
    RealEngineTest::SetUp();
    if (IsSkipped()) return;
    support::write_file(folder / "a.smp",
                        R"(DefinePlayerTypes("person", "person") PresentMap("a", 2, 32, 32, 1))");
    support::write_file(folder / "a.sms", map_setup);
    engine.emplace(installation, rules(), game::Setup{folder / "a.smp", {{{0, ""}, {1, ""}}}});
  }
  [[nodiscard]] game::View view() const { return {engine->state(), rules(), 0}; }
  /// Our newest unit of a role.
  [[nodiscard]] game::Unit unit(const char* role) const {
    const auto seen = view();
    return *game::only(seen.own(), [&](const game::Unit& one) {
              return one.type == type(role);
            }).back();
  }
  void give(const char* role, game::Order order, int beats = 4) {
    order.actors = {unit(role).id};
    ASSERT_EQ(game::Referee(view()).refusal(order), std::nullopt);
    engine->advance({order});
    while (--beats > 0) engine->advance({});
  }

  support::TemporaryFolder folder;
  std::optional<stratagus_bridge::Stratagus> engine;
};

TEST_F(RealOrders, Movement) {
  give("melee", {.kind = patrol, .tile = {{12, 12}}}, 30);
  EXPECT_FALSE(unit("melee").idle());
  give("melee", {.kind = stop});
  EXPECT_TRUE(unit("melee").idle());
  give("melee", {.kind = stand_ground});
  EXPECT_FALSE(unit("melee").idle());
  give("melee", {.kind = follow, .target = unit("cavalry").id}, 20);
  EXPECT_LE(steps(unit("melee").tile, unit("cavalry").tile), 1);
  give("cavalry", {.kind = defend, .target = unit("worker").id}, 25);
  EXPECT_LE(steps(unit("cavalry").tile, unit("worker").tile), 2);
  give("worker", {.kind = move, .tile = {{9, 6}}}, 1);
  give("worker", {.kind = move, .tile = {{9, 4}}, .queued = true}, 2);
  EXPECT_EQ(unit("worker").target, (Tile{9, 6}));
  give("scout", {.kind = explore}, 10);
  EXPECT_NE(unit("scout").tile, (Tile{14, 14}));
}

TEST_F(RealOrders, Cancelling) {
  for (const auto& [maker, kind, product, cancel] :
       {std::tuple{"hall", train, "worker", cancel_train},
        {"hall", upgrade, "keep", cancel_upgrade},
        {"smithy", research, "melee-armor-1", cancel_research}}) {
    give(maker, {.kind = kind, .product = type(product)});
    EXPECT_GT(unit(maker).activity, Activity::constructing) << product;
    give(maker, {.kind = cancel});
    EXPECT_TRUE(unit(maker).idle()) << product;
  }
  give("worker", {.kind = build, .tile = {{6, 6}}, .product = type("farm")}, 8);
  ASSERT_FALSE(unit("farm").complete());
  give("farm", {.kind = cancel_build});
  EXPECT_TRUE(unit("farm").complete());
}

TEST_F(RealOrders, BombardingRepairingAndReturningGoods) {
  give("siege", {.kind = attack_ground, .tile = {{13, 1}}}, 8);
  give("siege", {.kind = stop}, 16);
  const auto farm = view().own()[3]->id;
  const int damaged = engine->state().find(farm)->hit_points;
  ASSERT_LT(damaged, 400);
  give("worker", {.kind = repair, .target = farm}, 20);
  EXPECT_GT(engine->state().find(farm)->hit_points, damaged);

  give("worker", {.kind = harvest, .target = view().mines()[0]->id});
  for (int beat = 0; beat < 60 && (unit("worker").amount == 0 || view().inside(unit("worker")));
       ++beat)
    engine->advance({});
  give("worker", {.kind = stop});
  const int gold = view().me().stock.gold;
  ASSERT_EQ(unit("worker").amount, 100);
  give("worker", {.kind = return_goods}, 25);
  EXPECT_EQ(view().me().stock.gold, gold + 100);
}

TEST_F(RealOrders, SpellsAndTransport) {
  give("caster", {.kind = stop}, 200);  // For its mana.
  ASSERT_EQ(view().enemies()[0]->hit_points, 400);
  give("caster", {.kind = cast, .tile = {{27, 14}}, .spell = "spell-fireball"}, 8);
  EXPECT_LT(view().enemies()[0]->hit_points, 400);

  give("cavalry", {.kind = board, .target = unit("transport").id}, 1);
  give("transport", {.kind = follow, .target = unit("cavalry").id}, 30);
  give("transport", {.kind = unload, .tile = {{16, 24}}}, 40);
  EXPECT_LE(steps(unit("cavalry").tile, {16, 24}), 3);
}

}  // namespace
}  // namespace jalad::tests
