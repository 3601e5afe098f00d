#include "stratagus_bridge/reenactment.h"

#include "simulator/simulator.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using game::Cycle;
using game::Tile;
using wargus_files::LogEntry;

/// On the built-in engine, where no unit has the number that the log gives it.
struct Reenacting : testing::Test {
  Reenacting() {
    world.add("hall", 0, {6, 2});
    world.add("farm", 0, {0, 20});
    world.add("farm", 0, {2, 20});
    world.add("worker", 0, {5, 7});
    world.add("unit-gold-mine", game::neutral_slot, {0, 2}).amount = 50'000;
    world.add("farm", 1, {28, 28});
    world.state.players[0].stock = {2000, 1000, 0};
  }

  void log(int cycle, int unit, const char* role, LogEntry entry) {
    entry.cycle = Cycle(cycle);
    entry.unit = unit;
    entry.unit_type = rules()[type(role)].name;
    replay.entries.push_back(std::move(entry));
  }
  static LogEntry make(const char* action, const char* role, std::optional<Tile> tile = {}) {
    return {.action = action, .tile = tile, .value = rules()[type(role)].name};
  }

  game::View run(int cycles) {
    auto& game = engine.emplace(rules(), world.state, std::array{0, 1}, 1);
    stratagus_bridge::Reenactment reenactment(
        replay, {replay.entries, game.state(), {}, {0}, rules()}, rules(), {});
    while (game.state().cycle < Cycle(cycles)) {
      const auto orders = reenactment.act(game.state());
      for (const auto& order : orders) given.emplace_back(game.state().cycle, order.kind);
      game.advance(orders);
    }
    EXPECT_TRUE(reenactment.finished());
    EXPECT_EQ(reenactment.logged(0), replay.entries.size());
    ran = reenactment.ran(0);
    return {game.state(), rules(), 0};
  }

  World world;
  wargus_files::Replay replay;
  std::optional<simulator::Simulator> engine;
  std::vector<std::pair<Cycle, game::OrderKind>> given;
  int ran = 0;
};

TEST_F(Reenacting, OrdersWaitForTheirUnitsAndTheirGoldAndWinTheGame) {
  world.state.players[0].stock.gold = 1100;
  log(1, 40, "hall", make("train", "worker"));
  log(1, 41, "worker", make("build", "barracks", Tile{12, 8}));
  log(2, 50, "worker", {.action = "resource", .target = 77});
  log(900, 41, "worker", {.action = "resource", .target = 77});
  for (const int cycle : {1000, 1010}) log(cycle, 51, "barracks", make("train", "melee"));
  for (const int unit : {60, 61})
    log(1800, unit, "melee", {.action = "attack", .tile = {{25, 25}}, .target = 78});
  const auto view = run(9000);
  EXPECT_EQ(ran, 8);
  EXPECT_EQ(view.count(type("melee")), 2);
  EXPECT_TRUE(view.enemies().empty());
}

TEST_F(Reenacting, ABuildingMovesOffTreesAndARepeatedClickMakesNoSecond) {
  world.paint({{12, 8}, 1}, game::Ground::forest);
  for (const int cycle : {1, 5, 60, 1500})
    log(cycle, 41, "worker", make("build", "farm", Tile{12, 8}));
  const auto view = run(3000);
  EXPECT_EQ(view.count(type("farm")), 3);
  EXPECT_LE(steps(view.buildings().back()->tile, Tile{12, 8}), 1);
  EXPECT_EQ(ran, 1);
}

TEST_F(Reenacting, WhatTheGameCannotGiveLapsesAndHoldsUpNothingForLong) {
  log(1, 40, "hall", {.action = "train", .value = "unit-of-a-mod"});
  log(1, 60, "cavalry", {.action = "move", .tile = {{3, 3}}});
  log(1, 41, "worker", {.action = "move", .tile = {{90, 9}}});
  log(2, 40, "hall", make("train", "worker"));
  const auto view = run(3000);
  EXPECT_EQ(ran, 2);
  EXPECT_EQ(view.count(type("worker")), 2);
  EXPECT_EQ(view.own().at(3)->tile, (Tile{31, 9}));
}

TEST_F(Reenacting, AfterALoadTheLogWaitsForWhatStoodWhenItWasSaved) {
  log(1, 41, "worker", make("build", "barracks", Tile{12, 8}));
  replay.loads = {Cycle(1)};
  log(30, 51, "barracks", make("train", "melee"));
  log(630, 40, "hall", make("train", "worker"));
  run(4000);
  ASSERT_EQ(given.size(), 3);
  EXPECT_GT(given[1].first, Cycle(1200));
  EXPECT_NEAR((given[2].first - given[1].first).count(), 600, 30);
}

}  // namespace
}  // namespace jalad::tests
