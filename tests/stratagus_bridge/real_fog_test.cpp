// Stratagus's own fog, against Jalad's model of it.

#include "arena/teaching/importing.h"
#include "stratagus_bridge/stratagus.h"
#include "tests/helpers/table.h"
#include "traces/perspective.h"

namespace jalad::tests {
namespace {

using game::OrderKind;

using RealFog = TableForFour;
INSTANTIATE_TEST_SUITE_P(On, RealFog, testing::Values("stratagus"),
                         [](const auto& one) { return one.param; });

/// Whether an order to attack was dropped: both units are still alive, and the attacker is idle.
bool dropped(game::UnitId actor, game::UnitId target, const game::State& later) {
  const auto* attacker = later.find(actor);
  return attacker != nullptr && later.find(target) != nullptr && attacker->idle();
}

TEST_P(RealFog, TheEngineTakesAnAttackExactlyWhereTheModelSeesItsTarget) {
  int taken = 0;
  int lost = 0;
  for (const game::Tile place :
       {game::Tile{34, 30}, {35, 30}, {33, 33}, {34, 33}, {34, 32}, {26, 26}}) {
    const auto map = for_four(fmt::format(
        R"(CreateUnit("unit-footman", 0, {{30, 30}}) CreateUnit("unit-peasant", 1, {{{}, {}}}))",
        place.x, place.y));
    stratagus_bridge::Stratagus engine(venue.stratagus, rules(),
                                       {.map = map, .seats = {{{0}, {1}}}, .fog = true});
    const auto at = [&](game::Tile tile) {
      return std::ranges::find(engine.state().units, tile, &game::Unit::tile)->id;
    };
    const auto footman = at({30, 30});
    const auto victim = at(place);
    const bool seen =
        game::contains(game::sighted(engine.state(), rules(), 0, game::Eyes::team), victim);
    engine.advance({{.kind = OrderKind::attack, .actors = {footman}, .target = victim}});
    engine.advance({});
    EXPECT_EQ(dropped(footman, victim, engine.state()), !seen) << place.x << "," << place.y;
    ++(seen ? taken : lost);
  }
  EXPECT_EQ(std::pair(taken, lost), std::pair(3, 3));
}

TEST_P(RealFog, InAWholeGameNoAttackOfTheAgentsIsDropped) {
  use_the_demonstrated_cases();
  fixture.fog = true;
  const auto report = play({"0=jalad", "3=wc2-land-attack"});
  ASSERT_EQ(report.result, game::Result::win);
  EXPECT_EQ(report.refused, 0);
  int attacks = 0;
  for_each_order(0, [&](const game::State& state, const game::Command& command) {
    const auto& order = command.order;
    const auto next = static_cast<std::size_t>(state.cycle / game::beat) + 1;
    if (order.kind != OrderKind::attack || !order.target || next >= trace.frames.size()) return;
    const auto& later = trace.frames[next].state;
    // A target can also be lost by walking into the fog or a mine.
    if (!game::contains(game::sighted(later, rules(), 0, game::Eyes::team), *order.target)) return;
    const game::View view(state, rules(), 0);
    for (const auto actor : order.actors) {
      // One that has to walk gives up as well if the others leave it no room.
      const auto& unit = *view.find(actor);
      if (!in_reach(view.box(unit), view.box(*view.find(*order.target)),
                    view.type(unit).weapon->range))
        continue;
      ++attacks;
      EXPECT_FALSE(dropped(actor, *order.target, later)) << state.cycle.count();
    }
  });
  EXPECT_GT(attacks, 20);
}

TEST_P(RealFog, AnySeatOfATeamGamesReplayIsImportedAsItSawTheGame) {
  fixture.fog = true;
  fixture.replay = folder / "game.log";
  fixture.max_cycles = game::Cycle(6000);
  play({"0=soldier-rush", "1=balanced", "2=wc2-land-attack", "3=wc2-land-attack"}, "0,1/2,3");
  const auto import = [&](int slot) {
    return arena::import_replay(fixture.replay, venue.stratagus, rules(),
                                {slot, fixture.max_cycles});
  };
  const auto ally = import(1);
  EXPECT_EQ(ally.inexact, std::nullopt);
  EXPECT_EQ(ally.trace.header.starts, trace.header.starts);
  EXPECT_EQ(eyes_of(ally.trace.header, ally.trace.header.players.at(0)), game::Eyes::team);
  EXPECT_THAT(ally.trace.frames.back().state.player(1).allies, testing::ElementsAre(0));
  const auto computer = import(3);
  EXPECT_GT(computer.orders, 10);
  EXPECT_EQ(eyes_of(computer.trace.header, computer.trace.header.players.at(0)), game::Eyes::all);
}

}  // namespace
}  // namespace jalad::tests
