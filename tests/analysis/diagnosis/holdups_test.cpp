// What is said of a game that was not won, and in which order.

#include "analysis/diagnosis/report.h"
#include "arena/arena.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/analysis/diagnosis/holdup_scenes.h"
#include "tests/helpers/program.h"
#include "tests/helpers/rehearsal.h"

namespace jalad::tests {
namespace {

using testing::AllOf;
using testing::HasSubstr;

diagnosis::Finding first_finding(const traces::Trace& trace) {
  return diagnose(trace).findings.at(0);
}

/// Each with the number of its cause, if it has one.
std::vector<std::string> patterns_in(const diagnosis::Diagnosis& diagnosis) {
  std::vector<std::string> names;
  for (const auto& finding : diagnosis.findings)
    names.push_back(finding.pattern +
                    (finding.cause ? fmt::format(" {}", *finding.cause + 1) : ""));
  return names;
}

TEST(Holdups, SayWhatWasWaitedForHowLongAndWhyAndBlameTheStep) {
  const auto finding = first_finding(waiting_for_hall(1100));
  EXPECT_EQ(finding.account,
            "From 0:00 to 25:00, the plan waited for 'build hall up to 1': no gold could come "
            "in without a hall, which could not be paid for. One hall costs 1200 gold and 800 "
            "wood, and the stock was 1100 gold and 900 wood.");
  EXPECT_EQ(finding.blamed.at(0).behavior, "settle");
  EXPECT_EQ(finding.blamed.at(0).step, "build hall up to 1");
  EXPECT_EQ(finding_json(finding, 1)["account"].string(), finding.account);
}

TEST(Holdups, AreOneWaitHoweverOftenThePlannerTriesAgain) {
  // No play can win this: nothing can be bought, and the enemy is across water.
  Rehearsal game;
  game.engine.world = Position()
                          .without("hall")
                          .without("barracks")
                          .owning({100, 100})
                          .divided_by(game::Ground::water);
  game.config.planner.execution.patience = game::Cycle(20'000);  // Or the workers would attack.
  game.run("behavior plan for win { parallel { maintain have(4, melee) attack all } }", 9000);
  const auto found = diagnose(game.trace);
  ASSERT_NE(find(found, "gold_wait"), nullptr);
  EXPECT_THAT(find(found, "gold_wait")->account,
              testing::ContainsRegex("From 0:.. to [45]:.., the plan waited .* without a hall"));
}

TEST(Holdups, AreFollowedThroughAStepThatWasDropped) {
  const auto finding = first_finding(stalled(Position().without("hall"), 200,
                                             "train melee up to 8 attack all with 8 melee",
                                             {{"train melee up to 8", traces::Status::failed}}));
  EXPECT_EQ(finding.pattern, "gold_wait");
  EXPECT_THAT(finding.account, HasSubstr("'train melee up to 8': no gold could come in"));
}

TEST(Holdups, NameWhatKeepsWoodAway) {
  auto position = Position().owning({5000, 100});
  position.paint({{0, 14}, 4}, game::Ground::land);
  const auto account = [&] {
    return first_finding(stalled(position, 200, "build mill attack all")).account;
  };
  EXPECT_THAT(account(), HasSubstr("there was no wood left on the map"));
  position.paint({{29, 0}, 3}, game::Ground::forest);
  position.divided_by(game::Ground::water).with(1, "melee", 1).state.units.back().tile = {3, 30};
  EXPECT_THAT(account(), HasSubstr("no wood was left that a worker could walk to"));
  position.state.units[4].target = {29, 0};
  EXPECT_THAT(account(), HasSubstr("no wood came in, although workers were sent for it"));
}

TEST(Holdups, WaterDoesNotCutOffAnAgentThatCanGetAFerry) {
  auto position = Position().with(8, "melee").owning({5000, 5000, 5000});
  position.add_strait(19, 23);
  auto trace = attacking(position, 190);
  EXPECT_NE(find(diagnose(trace), "cut_off"), nullptr);
  trace.header.edition = agent::edition;
  EXPECT_EQ(find(diagnose(trace), "cut_off"), nullptr);
}

TEST(Holdups, NameSubmarinesThatNobodySees) {
  auto position = Position().without("hall", 1).with(8, "melee");
  position.add_strait(19, 23);
  position.add("submarine", 1, {20, 28});
  position.add("destroyer", 0, {20, 2});
  const auto summary = diagnose(attacking(position, 200)).summary;
  EXPECT_THAT(summary, HasSubstr("against 0 workers, 0 soldiers, 1 ship and 0 buildings"));
  EXPECT_THAT(summary, HasSubstr("what was left of the enemy was hidden under water"));
}

TEST(Holdups, NameThePreconditionAndTheBehaviorThatFallsShort) {
  const auto short_army = stalled(Position(), 20, "achieve army(8) attack all",
                                  {{"achieve army(8)", traces::Status::running}},
                                  "behavior few for army(8) { train melee up to 2 }");
  EXPECT_THAT(diagnose(short_army).summary, HasSubstr("few could not meet that goal"));
  Rehearsal game;
  game.run("behavior plan for win { require stock(oil) >= 9000 attack all }", 600);
  EXPECT_THAT(diagnose(game.trace).summary, HasSubstr("not start without stock(oil) >= 9000"));
}

TEST(Causes, AnArmyThatCannotHitComesBeforeTheGoldThatRanOutMeanwhile) {
  auto trace = attacking(Position().without("hall", 1).with(2, "flyer", 1).with(8, "melee"), 600);
  for (std::size_t second = 300; second < trace.frames.size(); ++second)
    trace.frames[second].state.units[0].amount = 0;
  const auto found = diagnose(trace);
  EXPECT_THAT(patterns_in(found),
              testing::ElementsAre("cannot_hit", "exhausted_mine 1", "out_of_gold 2"));
  const auto& finding = found.findings.at(0);
  EXPECT_THAT(finding.account, HasSubstr("The enemy had 2 flyer, and the army was 8 melee."));
  EXPECT_EQ(finding.blamed.at(0).behavior, "footmen");
  EXPECT_THAT(finding.fixes.at(0).after,
              AllOf(HasSubstr("maintain have(4, ranged)"), HasSubstr("attack all with 2 ranged")));
  EXPECT_EQ(finding_json(found.findings.at(1), 2)["cause"].integer(), 1);
}

TEST(Holdups, APlanWithoutAnAttackIsOfferedSoldiersOnlyIfItHadNone) {
  const auto first_fix = [](const Position& position) {
    return first_finding(stalled(position, 130, "hold")).fixes.at(0).remedy.fix.name;
  };
  EXPECT_EQ(first_fix(Position()), "train_and_attack");
  EXPECT_EQ(first_fix(Position().with(4, "melee")), "attack_anyway");
}

TEST(Causes, ALightCauseComesBeforeItsWeightyConsequences) {
  const auto found = diagnose(overrun(400));
  EXPECT_THAT(patterns_in(found), testing::IsSupersetOf({"razed 1", "beaten 2", "gold_wait 2"}));
  EXPECT_EQ(found.findings.at(0).pattern, "outnumbered");
}

TEST(Causes, WhatBeganEarlierIsNoConsequence) {
  const auto found = diagnose(Position().lasting(60), R"(
      pattern early "" { when cycle < 100 weight 5 }
      pattern late "" { when cycle > 1500 weight 9 }
      pattern middle "" { when cycle > 900 explains early, late })");
  EXPECT_THAT(patterns_in(found), testing::IsSupersetOf({"middle", "early", "late 1"}));
}

TEST(Endings, AGameThatIsCutShortOrLeftIsNobodysFault) {
  for (const auto* pattern : {"cut_short", "abandoned", "broken_off"}) {
    const auto found = diagnose(holdup_scenes().at(pattern)(true));
    EXPECT_THAT(patterns_in(found), testing::ElementsAre(pattern));
    EXPECT_THAT(found.blamed, testing::IsEmpty());
  }
  EXPECT_THAT(first_finding(holdup_scenes().at("broken_off")(true)).account,
              HasSubstr("broke off at 0:05: the engine crashed"));
}

TEST(Endings, TheLastResortSaysHowTheGameStoodAndWhatThePlanWaitedFor) {
  EXPECT_EQ(
      first_finding(stalled(Position().with(2, "melee", 1), 20, "build farm attack all")).account,
      "The game ended in a draw at 0:20. The player had 4 workers, 0 soldiers and 4 "
      "buildings, against 0 workers, 2 soldiers and 1 building. From 0:00 to 0:20, the "
      "plan waited for 'build farm'. It had 2 so far.");
}

TEST(Endings, EveryGameThatIsNotWonHasAFindingThatExplainsIt) {
  arena::Arena arena(rules(), quick_venue());
  const std::string economy = "maintain have(8, worker) maintain have(6, melee) ";
  int seed = 0;
  int not_won = 0;
  for (const auto& steps : std::vector<std::string>{economy + "attack all with 6 melee", economy,
                                                    "attack all", "build tower up to 9",
                                                    economy + "attack all with 2 flyer", "hold"}) {
    casebase::Snapshot cases{vocabulary()};
    cases.add(parse("behavior plan for win { parallel { " + steps + " } }"));
    for (const auto& [map, opponent, cycles] :
         {std::tuple("homestead", "idle", 300), std::tuple("forest-wall", "idle", 6000),
          std::tuple("two-fords", "soldier-rush", 16'000)}) {
      traces::Trace trace;
      arena::Fixture game{.map = map,
                          .opponent = opponent,
                          .seed = ++seed,
                          .max_cycles = game::Cycle(cycles),
                          .knowledge = arena.prepare(cases)};
      game.sinks = {&trace};
      if (arena.play(game).result == game::Result::win) continue;
      ++not_won;
      const auto findings = diagnose(trace).findings;
      ASSERT_THAT(findings, testing::Not(testing::IsEmpty())) << seed;
      EXPECT_GE(findings[0].weight, 1) << seed;
      for (std::size_t i = 0; i < findings.size(); ++i)
        EXPECT_TRUE(!findings[i].cause || findings[i].cause < i) << seed;
    }
  }
  EXPECT_GE(not_won, 12);
}

TEST(Endings, TheCommandPrintsTheAccountAndItsJsonHasTheSummary) {
  const support::TemporaryFolder folder;
  const auto trace = quoted(folder / "t.jsonl");
  jalad("play --map homestead --opponent idle --max-cycles 300 --trace " + trace);
  EXPECT_THAT(jalad("diagnose " + trace).out,
              testing::ContainsRegex(
                  "cut_short.*\n   The game ended in a draw at 0:10.* At 0:10, the plan waited"));
  EXPECT_THAT(jalad("diagnose --json " + trace).json()["games"].array().at(0)["summary"].string(),
              HasSubstr("The player had 1 worker"));
}

static_assert(std::tuple_size_v<diagnosis::AbstractTrace> == 14 &&
                  std::tuple_size_v<diagnosis::Span> == 3 &&
                  std::tuple_size_v<diagnosis::Pattern> == 5 &&
                  std::tuple_size_v<diagnosis::Catalog> == 4 &&
                  std::tuple_size_v<diagnosis::Finding> == 8 &&
                  std::tuple_size_v<diagnosis::Diagnosis> == 2,
              "structured bindings give the released members");

TEST(Catalog, AnAuthorsPatternAndFixKeepNamesThatBundledOnesHaveToo) {
  const auto found = diagnose(holdup_scenes().at("cannot_hit")(true), R"(
      pattern cannot_hit "Mine" { when cycle > 5 }
      fix send_shooters "Mine too" for cannot_hit { insert first { train worker } })");
  ASSERT_THAT(patterns_in(found), testing::IsSupersetOf({"bundled/cannot_hit", "cannot_hit"}));
  EXPECT_EQ(find(found, "cannot_hit")->description, "Mine");
  EXPECT_EQ(find(found, "cannot_hit")->fixes.size(), 1U);
  EXPECT_EQ(find(found, "bundled/cannot_hit")->fixes.at(0).remedy.fix.name,
            "bundled/send_shooters");
}

TEST(Obstacles, AreAllInTheManual) {
  const auto manual = support::read_text(support::bundled("docs/diagnosis.md"));
  for (const std::string name : names(diagnosis::Obstacle{}))
    EXPECT_THAT(manual, HasSubstr("`" + name + "`"));
}

}  // namespace
}  // namespace jalad::tests
