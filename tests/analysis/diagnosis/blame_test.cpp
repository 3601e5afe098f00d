#include "tests/helpers/diagnosing.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// The chief suspect for having no army, as "behavior: evidence".
std::string blamed(const std::string& behaviors) {
  Rehearsal game;
  game.engine.world.state.players[0].stock = {20'000, 20'000};
  game.run(behaviors, 1500);
  const auto diagnosis =
      diagnose(game.trace,
               R"(pattern weak "" { when count(army) < 30 and cycle > 1200 lacking count(army) })");
  const auto& suspect = find(diagnosis, "weak")->blamed.at(0);
  return suspect.behavior + ": " + suspect.evidence;
}

TEST(Blame, FollowsTheLinksFromWhatIsLacking) {
  const std::string soldiers = "behavior soldiers for army(30) { train melee up to 30 }";
  EXPECT_THAT(
      blamed(soldiers + "behavior plan for win { repeat until cycle > 9000 { train worker } }"),
      HasSubstr("plan: None of its steps saw to count(army)"));
  EXPECT_THAT(
      blamed(soldiers + "behavior plan for win { maintain army(1) attack all with 9 army }"),
      HasSubstr("plan: It asked for no more than 'maintain army(1)'"));
  EXPECT_THAT(
      blamed(soldiers + "behavior plan for win { attack all with 9 army maintain army(30) }"),
      "plan: At 0:40 'maintain army(30)' had not begun, as it came after 'attack all with 9 army', "
      "which needed it.");
  EXPECT_THAT(
      blamed(soldiers + "behavior plan for win { train worker up to 99 maintain army(30) }"),
      testing::ContainsRegex("plan: .*had 'maintain army.30.' wait for 'train worker"));
  EXPECT_THAT(blamed("behavior soldiers for army(30) { train worker up to 30 } behavior plan for "
                     "win { achieve army(30) attack all }"),
              testing::ContainsRegex("soldiers: .*none of its steps advances count.army. >= 30"));
}

TEST(Blame, DoesNotSayThatABehaviorWhichHasJustBegunHasTakenTooLong) {
  Rehearsal game;
  game.engine.world.state.players[0].stock = {20'000, 20'000};
  game.run(
      "behavior soldiers for army(30) { train melee up to 30 } behavior plan for win { achieve "
      "army(30) attack all }",
      30);
  const auto diagnosis =
      diagnose(game.trace, R"(pattern weak "" { when count(army) < 30 lacking count(army) })");
  EXPECT_EQ(find(diagnosis, "weak")->blamed.at(0).evidence,
            "It was only chosen at 0:00, when its goal was needed already.");
}

TEST(Blame, DoesNotSayThatAStepWaitsForAGoalThatHasLetItGoOn) {
  EXPECT_THAT(blamed(R"(behavior few for gather(gold, 30) { harvest gold up to 30 }
                        behavior plan for win {
                          maintain gather(gold, 30)
                          maintain army(30) cue cycle > 9000
                        })"),
              testing::ContainsRegex("plan: .*'maintain army.30.' was waiting for its cue"));
}

TEST(Blame, ReachesABehaviorTwoLevelsDown) {
  EXPECT_THAT(blamed(R"(behavior plan for win { achieve army(30) attack all }
                        behavior soldiers for army(30) { achieve have(1, barracks) train melee up to 30 }
                        behavior camp for have(1, barracks) { build farm up to 99 })"),
              testing::StartsWith("camp: "));
}

TEST(AbstractTrace, HasWhoWasIdleAttackedAndKilledAndByWhom) {
  World start;
  start.add_bases(1);
  const auto worker = start.state.units[4].id;
  const auto archer = start.add("ranged", 1, {7, 10}).id;
  start.add("ranged", 1, {20, 10});
  const auto game = scene(start, 12, [](World& world, int second) {
    if (second == 4) world.state.units[4].activity = game::Activity::busy;
    if (second == 6 || second == 7) world.state.units[4].hit_points -= 10;
    if (second == 8) world.state.units.erase(world.state.units.begin() + 4);
    world.state.players[0].stock.gold = second;
  });
  diagnosis::Abstractor abstractor(vocabulary());
  abstractor.begin(game.header);
  for (const auto& frame : game.frames) abstractor.record(frame.state, {});
  const auto& trace = abstractor.trace();
  const auto event = [&](int from, int to, std::optional<int> damage,
                         std::optional<game::UnitId> attacker) {
    return diagnosis::UnitEvent{worker,          "unit-peasant", 0,      game::Cycle(from),
                                game::Cycle(to), {4, 10},        damage, attacker};
  };
  EXPECT_TRUE(game::contains(trace.units, event(0, 211, {}, {})));
  EXPECT_TRUE(game::contains(trace.idle, event(0, 91, {}, {})));
  EXPECT_TRUE(trace.attacks == std::vector{event(180, 241, 30, archer)});
  EXPECT_TRUE(trace.kills == std::vector{event(240, 241, {}, archer)});
  EXPECT_EQ(trace.resources.at(4).stock.gold, 10);
  EXPECT_EQ(trace.zenith, game::Cycle(210));
}

TEST(Census, RanksPatternsByTheirExcessInLosses) {
  diagnosis::Census census;
  census.add({{{"always"}, {"fatal"}, {"fatal"}}}, false);
  census.add({{{"always"}}}, false);
  census.add({{{"always"}, {"lucky"}}}, true);
  std::vector<std::pair<std::string, double>> ranking;
  for (const auto& row : census.ranking()) ranking.emplace_back(row.pattern, row.excess);
  EXPECT_THAT(ranking, testing::ElementsAre(std::pair{"fatal", 0.5}, std::pair{"always", 0.0},
                                            std::pair{"lucky", -1.0}));
}

}  // namespace
}  // namespace jalad::tests
