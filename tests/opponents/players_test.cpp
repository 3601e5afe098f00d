#include "opponents/players.h"

#include "support/installation.h"
#include "tests/helpers/rehearsal.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

TEST(ScriptedPlayers, EachWinsInItsOwnWayAndLabelsEveryOrder) {
  for (const auto& [name, mark] : {std::pair{"soldier-rush", "unit-footman"},
                                   {"knight-rush", "unit-knight"},
                                   {"ranged-siege", "unit-ballista"},
                                   {"tower-defense", "unit-human-guard-tower"},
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
