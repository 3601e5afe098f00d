// Whole games under fog.

#include "behaviors/print.h"
#include "casebase/features.h"
#include "learning/learn.h"
#include "tests/helpers/table.h"
#include "traces/perspective.h"

namespace jalad::tests {
namespace {

using game::Result;
using testing::HasSubstr;
using testing::Not;

struct FoggyGame : TableForFour {
  FoggyGame() { fixture.fog = true; }

  /// When slot 0 first had one of a slot's buildings in sight.
  [[nodiscard]] game::Cycle found(int slot) const {
    for (const auto& [state, events] : trace.frames) {
      for (const auto id : game::sighted(state, rules(), 0, game::Eyes::team)) {
        if (state.find(id)->owner == slot && rules()[state.find(id)->type].is_building())
          return state.cycle;
      }
    }
    return game::Cycle::max();
  }
};
INSTANTIATE_TEST_SUITE_P(On, FoggyGame, testing::Values("builtin", "stratagus"),
                         [](const auto& one) { return one.param; });

TEST_P(FoggyGame, AWorkerFindsTheEnemyAtTheLastStartPlaceBeforeTheArmySetsOut) {
  use_the_demonstrated_cases();
  const auto report = play({"0=jalad", "3=idle"});
  EXPECT_EQ(report.result, Result::win);
  EXPECT_EQ(report.refused, 0);
  game::Cycle first_attack = game::Cycle::max();
  for_each_order(0, [&](const game::State& state, const game::Command& command) {
    if (command.order.kind == game::OrderKind::attack)
      first_attack = std::min(first_attack, state.cycle);
  });
  EXPECT_LT(found(3), first_attack);
  EXPECT_THAT(trace.header.starts, testing::ElementsAre(game::Tile{9, 9}, game::Tile{9, 55},
                                                        game::Tile{55, 9}, game::Tile{55, 55}));
}

TEST_P(FoggyGame, TheLastHiddenBuildingIsHuntedDown) {
  // With a hall, its owner is never revealed.
  for (const char* player : {"0=jalad", "0=soldier-rush"}) {
    EXPECT_EQ(play({player, "1=idle"}, "", R"(CreateUnit("unit-town-hall", 1, {30, 55}))").result,
              Result::win);
    EXPECT_EQ(notes().find("searches for the enemy") != std::string::npos,
              fixture.player == "jalad");
  }
}

TEST_P(FoggyGame, AnAttackerLosesAVictimThatOutrunsItIntoTheFog) {
  const auto chased_to = [&](bool fog) {
    const auto map = for_four(
        R"(CreateUnit("unit-footman", 0, {10, 30}) CreateUnit("unit-knight", 1, {13, 30}))");
    const auto engine =
        arena::Arena(rules(), venue).make_engine({.map = map, .seats = {{{0}, {1}}}, .fog = fog});
    const auto at = [&](game::Tile tile) {
      return std::ranges::find(engine->state().units, tile, &game::Unit::tile)->id;
    };
    const auto chaser = at({10, 30});
    const auto runner = at({13, 30});
    engine->advance(
        {{.kind = game::OrderKind::attack, .actors = {chaser}, .target = runner},
         {.kind = game::OrderKind::move, .actors = {runner}, .tile = game::Tile{60, 30}}});
    while (engine->state().cycle < game::Cycle(750)) engine->advance({});
    return engine->state().find(chaser)->tile.x;
  };
  EXPECT_GT(chased_to(false), 50);
  EXPECT_LT(chased_to(true), 35);
}

TEST_P(FoggyGame, ItsScoutingIsLearnedAndItsEpisodesLeaveOutWhatWasNotSeen) {
  play({"0=soldier-rush", "3=idle"});
  traces::for_each_order(
      trace, [](auto& /*frame*/, traces::OrderGiven& given) { given.command.goals.clear(); });
  const auto features = casebase::standard_features().get("standard");
  const auto lesson = learning::learn(trace, "shown", vocabulary(), *features).library;
  const auto text = to_text(lesson);
  EXPECT_THAT(text, testing::ContainsRegex(
                        "wait until count.worker. >= 9\\s+group scouts with 1 worker .\\s+"
                        "repeat until unlocated == 0 .\\s+move to unexplored"));
  EXPECT_THAT(to_text(lesson.behaviors.at(0)), Not(HasSubstr("enemy_buildings")));
  trace.header.fog.reset();
  EXPECT_THAT(
      to_text(learning::learn(trace, "shown", vocabulary(), *features).library.behaviors.at(0)),
      HasSubstr("enemy_buildings 1"));
}

TEST_P(FoggyGame, AGameOfTwinsWithALimitIsTheSameAfterACheckpoint) {
  venue.config.arbiter.orders_a_minute = 60;
  fixture.max_cycles = game::Cycle(15'000);
  const std::vector<std::string> seats{"0=jalad", "1=jalad", "2=soldier-rush", "3=balanced"};
  const auto whole = play(seats, "0,1/2,3").state_hash;
  fixture.max_cycles = game::Cycle(11'000);
  fixture.checkpoint = folder / "half";
  play(seats, "0,1/2,3");
  EXPECT_EQ(arena::Arena::resume(arena::Checkpoint::read(folder / "half"), venue,
                                 {.max_cycles = game::Cycle(15'000)})
                .state_hash,
            whole);
}

}  // namespace
}  // namespace jalad::tests
