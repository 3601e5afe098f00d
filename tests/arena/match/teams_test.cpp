// Games of more than two.

#include "tests/helpers/table.h"

namespace jalad::tests {
namespace {

using game::Result;
using testing::HasSubstr;
using testing::Not;

struct Teams : TableForFour {
  /// When a slot first lost a unit or a hit point.
  [[nodiscard]] game::Cycle first_hurt(int slot) const {
    for (const auto& [state, events] : trace.frames) {
      if (std::ranges::any_of(state.units, [&](const game::Unit& unit) {
            return unit.owner == slot && unit.complete() &&
                   unit.hit_points < rules()[unit.type].hit_points;
          }))
        return state.cycle;
    }
    return game::Cycle::max();
  }

  [[nodiscard]] game::Cycle first_attack(int slot) const {
    game::Cycle first = game::Cycle::max();
    for_each_order(slot, [&](const game::State& state, const game::Command& command) {
      if (command.order.kind == game::OrderKind::attack) first = std::min(first, state.cycle);
    });
    return first;
  }

  static std::string footmen(int slot, int count, int x, int y) {
    return fmt::format(
        "for i = 0, {} do CreateUnit('unit-footman', {}, {{{} + i % 4, {} + math.floor(i / 4)}}) "
        "end ",
        count - 1, slot, x, y);
  }
};
INSTANTIATE_TEST_SUITE_P(On, Teams, testing::Values("builtin", "stratagus"),
                         [](const auto& one) { return one.param; });

TEST_P(Teams, AlliesLeaveEachOtherAloneAndWithoutTeamsAllFightAll) {
  fixture.max_cycles = game::Cycle(450);
  const std::vector<std::string> seats{"0=idle", "1=idle", "2=idle", "3=idle"};
  // The map's own word on diplomacy does not count.
  const auto neighbors = footmen(2, 1, 30, 30) + footmen(3, 1, 32, 30) +
                         "SetDiplomacy(2, 'allied', 3) SetDiplomacy(3, 'allied', 2)";
  play(seats, "0,1/2,3", neighbors);
  EXPECT_EQ(first_hurt(2), game::Cycle::max());
  EXPECT_THAT(trace.frames.back().state.player(2).allies, testing::ElementsAre(3));
  EXPECT_EQ(trace.header.players.back(), (traces::Participant{1, "idle", true}));
  play(seats, "", neighbors);
  EXPECT_LT(first_hurt(2), fixture.max_cycles);
}

TEST_P(Teams, TheAgentGoesForTheWeakerEnemyFirstAndWinsWhenBothHaveFallen) {
  for (const int strong : {1, 2}) {
    const auto guards = strong == 1 ? footmen(1, 8, 52, 13) : footmen(2, 8, 8, 48);
    EXPECT_EQ(play({"0=jalad", "1=idle", "2=idle", "3=idle"}, "0,3/1,2", guards).result,
              Result::win);
    EXPECT_LT(first_hurt(3 - strong), first_hurt(strong));
    EXPECT_THAT(notes(), HasSubstr(fmt::format("goes for slot {}", 3 - strong)));
    EXPECT_EQ(first_hurt(3), game::Cycle::max());
  }
}

TEST_P(Teams, TheAgentLeavesAnAllysMineAloneWhenItsOwnIsSpent) {
  fixture.max_cycles = game::Cycle(9000);
  // A hall of the ally's stands by the nearest other mine.
  play({"0=jalad", "3=idle", "1=idle"}, "0,1/3", R"(
    SetResourcesHeld(mines[0], 1000)
    SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {24, 7}), 80000)
    CreateUnit("unit-town-hall", 1, {31, 7}))");
  std::set<game::Tile> mines;
  for_each_order(0, [&](const game::State& state, const game::Command& command) {
    if (command.order.kind == game::OrderKind::harvest && command.order.target)
      mines.insert(state.find(*command.order.target)->tile);
  });
  EXPECT_THAT(mines, testing::ElementsAre(game::Tile{0, 7}, game::Tile{0, 54}));
}

TEST_P(Teams, TheAgentHelpsAnAllyUnderAttackButNotAnEnemy) {
  use_the_demonstrated_cases();
  fixture.max_cycles = game::Cycle(2400);
  const auto raid = footmen(0, 6, 14, 12) + footmen(3, 3, 50, 12);
  const auto raiders_left = [&](const char* teams) {
    play({"0=jalad", "1=idle", "3=idle"}, teams, raid);
    return std::ranges::count_if(trace.frames.back().state.units, [](const game::Unit& unit) {
      return unit.owner == 3 && rules()[unit.type].is_soldier();
    });
  };
  EXPECT_EQ(raiders_left("0,1/3"), 0);
  EXPECT_EQ(raiders_left(""), 3);
}

TEST_P(Teams, TwinsSetOutTogetherAndForOneEnemyUnlessThatIsSwitchedOff) {
  use_the_demonstrated_cases();
  fixture.max_cycles = game::Cycle(24'000);
  const std::vector<std::string> seats{"1=jalad", "0=jalad", "2=idle", "3=idle"};
  const auto gap = [&] {
    play(seats, "0,1/2,3", "for i = 0, 1 do CreateUnit('unit-peasant', 1, {50, 12 + i}) end");
    return std::chrono::abs(first_attack(0) - first_attack(1));
  };
  venue.config.planner.twins.patience = game::Cycle(9000);
  EXPECT_LE(gap(), 2 * game::beat);
  EXPECT_THAT(notes(), HasSubstr("sets out with its twins"));
  EXPECT_THAT(notes(), HasSubstr("as slot 0 does"));
  venue.config.planner.twins = {.information = false, .tactics = false};
  EXPECT_GT(gap(), 10 * game::beat);
  EXPECT_THAT(notes(), Not(HasSubstr("twins")));
  EXPECT_THAT(notes(), Not(HasSubstr("as slot")));
}

TEST_P(Teams, WithoutInformationATwinUnderFogHasOnlyItsOwnEyes) {
  fixture.max_cycles = game::Cycle(30);
  fixture.fog = true;
  venue.config.planner.twins.information = false;
  play({"0=jalad", "2=idle", "1=idle"}, "0,1/2");
  EXPECT_EQ(trace.header.players[0].eyes, game::Eyes::own);
  EXPECT_EQ(trace.header.players[2].eyes, std::nullopt);
}

TEST(Lineups, AreReadAsPeopleTypeThemAndRefusedWithTheCause) {
  const auto typed =
      arena::Lineup::parse({" 03 = jalad", "1=casebase:a=b.db", "0=idle"}, "3, 0 / 1");
  EXPECT_EQ(typed.options(),
            "--seat '3=jalad' --seat '1=casebase:a=b.db' --seat '0=idle' --teams 3,0/1");
  const auto error = [](const std::vector<std::string>& seats, const char* teams) {
    return input_error([&] { arena::Lineup::parse(seats, teams); });
  };
  EXPECT_THAT(error({"0=jalad"}, ""), HasSubstr("from 2 to 8 seats"));
  for (const char* seat : {"idle", "1=", "=idle", "one=idle", "99999999999=idle"})
    EXPECT_THAT(error({"0=jalad", seat}, ""), HasSubstr("such as 0=jalad"));
  EXPECT_THAT(error({"0=jalad", "8=idle"}, ""), HasSubstr("no slot 8"));
  EXPECT_THAT(error({"0=jalad", "0=idle"}, ""), HasSubstr("slot 0 has two seats"));
  const std::vector<std::string> three{"0=jalad", "1=idle", "2=idle"};
  EXPECT_THAT(error(three, "0,1;2"), HasSubstr("such as 0,1/2,3"));
  EXPECT_THAT(error(three, "0,1/3"), HasSubstr("slot 3, which has no seat"));
  EXPECT_THAT(error(three, "0,1/1,2"), HasSubstr("slot 1 twice"));
  EXPECT_THAT(error(three, "0,1,2"), HasSubstr("in one team"));
}

}  // namespace
}  // namespace jalad::tests
