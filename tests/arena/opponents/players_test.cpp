#include "arena/opponents/players.h"

#include <set>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/rehearsal.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

TEST(ScriptedPlayers, EachWinsInItsOwnWayAndLabelsEveryOrder) {
  for (const auto& [name, mark] : {std::pair{"soldier-rush", "unit-footman"},
                                   {"knight-rush", "unit-knight"},
                                   {"ranged-siege", "unit-ballista"},
                                   {"tower-defense", "unit-human-guard-tower"},
                                   {"balanced", "unit-archer"},
                                   {"horde", "unit-archer"},
                                   {"veterans", "upgrade-sword2"},
                                   {"air", "unit-gryphon-rider"},
                                   {"rush-fsm", "unit-footman"},
                                   {"untidy-rush", "unit-footman"}}) {
    Rehearsal game;
    game.engine.world.paint({{0, 18}, 12}, game::Ground::forest);
    game.engine.world.state.players[0].stock.oil = 5000;
    const auto player = opponents::make_player(name, 1);
    game.trace = play_on(game.engine, {player.get(), nullptr}, 20'000, {}, &game.report);
    EXPECT_EQ(game.report.result, game::Result::win) << name;
    EXPECT_GT(game.report.produced[mark], 0) << name;
    for (const auto& given : game.events<traces::OrderGiven>())
      ASSERT_FALSE(given.command.goals.empty()) << name;
  }
}

TEST(ScriptedPlayers, PlayTheOrcsToo) {
  const auto report =
      jalad("play --map ridge-gap --slots 1,0 --player air --opponent idle --json").json();
  EXPECT_EQ(report["result"], "win");
  EXPECT_NE(report["produced"].find("unit-dragon"), nullptr);
}

TEST(ScriptedPlayers, FallBackOnPlainSoldiersWithoutOil) {
  for (const auto* name : {"knight-rush", "air"}) {
    Rehearsal game;
    game.engine.world.paint({{0, 18}, 12}, game::Ground::forest);
    game.engine.world.state.players[0].stock.oil = 0;
    const auto player = opponents::make_player(name, 1);
    EXPECT_EQ(play_on(game.engine, {player.get(), nullptr}, 20'000).ending->result,
              game::Result::win)
        << name;
  }
}

TEST(ScriptedPlayers, SettleByAnotherMineWhenTheirsRunsLow) {
  Rehearsal game;
  for (auto& unit : game.engine.world.state.units)
    unit.amount = rules()[unit.type].is_mine() ? 6000 : 0;
  game.engine.world.state.units.back().hit_points = 100'000;  // So that the game goes on.
  game.engine.world.state.players[0].stock.gold = 30'000;
  game.engine.world.add("unit-gold-mine", game::neutral_slot, {2, 27}).amount = 50'000;
  game.engine.world.paint({{12, 12}, 6}, game::Ground::forest);
  const auto player = opponents::make_player("air", 1);
  play_on(game.engine, {player.get(), nullptr}, 4000);
  EXPECT_EQ(game.count("hall"), 2);
}

TEST(ThreeWays, PlayTheSameGameThroughARaidAndACheckpoint) {
  const support::TemporaryFolder folder;
  std::set<std::string> hashes;
  for (const std::string way : {"fsm", "bdi", "hybrid"}) {
    jalad("play --map homestead --opponent soldier-rush --max-cycles 6000 --player rush-" + way +
          " --checkpoint " + quoted(folder / way));
    hashes.insert(jalad("resume --json " + quoted(folder / way)).json()["state_hash"].string());
  }
  hashes.insert(
      jalad("play --map homestead --opponent soldier-rush --player rush-bdi --json --trace " +
            quoted(folder / "t.jsonl"))
          .json()["state_hash"]
          .string());
  EXPECT_EQ(hashes.size(), 1);
  EXPECT_THAT(support::read_text(folder / "t.jsonl"), testing::HasSubstr(R"("goals":["defend"])"));
}

TEST(UntidyDemonstration, HasCancellationsGroupOrdersAndAFailedAttack) {
  auto words = vocabulary();
  Rehearsal game;
  game.trace =
      traces::read_trace(support::bundled("data/demonstrations/untidy-rush.jsonl.zst"), words);
  int cancellations = 0;
  int group_harvests = 0;
  std::vector<game::UnitId> first_attack;
  for (const auto& given : game.events<traces::OrderGiven>()) {
    const auto& order = given.command.order;
    cancellations += order.kind >= game::OrderKind::cancel_build &&
                             order.kind <= game::OrderKind::cancel_research
                         ? 1
                         : 0;
    group_harvests += order.kind == game::OrderKind::harvest && order.actors.size() > 1 ? 1 : 0;
    if (first_attack.empty() && order.kind == game::OrderKind::attack &&
        given.command.goals[0] == "destroy(all)")
      first_attack = order.actors;
  }
  EXPECT_GT(cancellations, 1);
  EXPECT_GT(group_harvests, 0);
  ASSERT_FALSE(first_attack.empty());
  const auto& later = game.trace.frames[game.trace.frames.size() * 4 / 5].state;
  for (const auto id : first_attack) EXPECT_EQ(later.find(id), nullptr);
}

}  // namespace
}  // namespace jalad::tests
