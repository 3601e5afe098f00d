// Trials and rehearsals, which the other tests of the command line leave out.

#include <SQLiteCpp/Database.h>

#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct Unhurried : Terminal {
  /// The program as users have it, with a cache in the test's folder.
  Exit run_whole(const std::string& arguments) {
    return run("JALAD_CACHE=cache " + quoted(JALAD_FULL_PROGRAM) + " " + arguments);
  }
};

TEST_F(Unhurried, PlansAreJudgedAndGainTheirTrialsWhenAskedOrLearned) {
  run("echo 'behavior farmer for win { build farm up to 9 }' >f.jalad; $jalad cases import f.jalad "
      "--casebase my.db");
  const auto plans = [&] {
    return run("$jalad cases check --casebase my.db --json").json()["plans"].array();
  };
  EXPECT_EQ(plans().at(0)["sound"], true);
  EXPECT_EQ(plans().at(1)["sound"], false);
  EXPECT_THAT(plans().at(1)["reason"].string(), HasSubstr("no step of it attacks"));
  EXPECT_THAT(run("$jalad cases check --casebase my.db").out, HasSubstr("jalad cases try"));
  EXPECT_THAT(run_whole("cases try lean-rush/wim --casebase my.db").err,
              HasSubstr("lean-rush/win"));

  const auto learned = run_whole("learn $shown/lean-rush* --casebase my.db").out;
  EXPECT_THAT(learned, testing::ContainsRegex("its plan, lean-rush/win: won . of 8 trials"));
  const auto tried = cases();
  EXPECT_THAT(tried, HasSubstr(R"(against "lean-rush/win")"));
  EXPECT_THAT(run_whole("cases try --casebase my.db").out, testing::Not(HasSubstr("lean-rush")));
  EXPECT_THAT(run_whole("cases try --all --jobs 1 --casebase my.db").out, HasSubstr("of 8 trials"));
  EXPECT_EQ(cases(), tried);
}

TEST_F(Unhurried, AnOpeningAgainstGiftsIsRehearsedWithAllModelsWhoeverTheEnemyIs) {
  const auto opening = [&](const std::string& options) {
    run_whole(R"(play --map ridge-gap --max-cycles 30 --trace game.jsonl --config '{"rehearsal":
      {"plans": 2, "opening_horizon": 6000}}' )" +
              options);
    return run("$jalad trace game.jsonl --planning | grep ' against '").out;
  };
  const auto fair = opening("--opponent horde --difficulty 3");
  EXPECT_THAT(fair, testing::AllOf(HasSubstr("/win"), testing::Not(HasSubstr("model:"))));
  const auto hard = opening("--opponent horde --difficulty 4");
  EXPECT_THAT(hard, testing::AllOf(HasSubstr("against model:wc2-land-attack"),
                                   HasSubstr("against model:wc2-air-attack")));
  EXPECT_EQ(opening("--opponent model:wc2-air-attack --difficulty 4"), hard);
  EXPECT_NE(opening("--opponent horde --difficulty 5"), hard);
}

TEST_F(Unhurried, ARehearsalIsShownExportedAndTheSameAfterACacheOrACheckpoint) {
  const std::string play =
      R"(play --map forest-wall --opponent tower-defense --json --config '{"rehearsal": {"plans": 2,
      "rivals": 1, "opening_horizon": 3000, "later_plans": 2, "later_rivals": 1, "horizon": 1500, "pause": 0}}' )";
  const auto first = run_whole(play + "--max-cycles 12000 --trace game.jsonl").json();
  EXPECT_THAT(files(), HasSubstr("cache/openings/"));
  run_whole(play + "--max-cycles 4000 --checkpoint half");
  run_whole("resume half --max-cycles 12000 --trace resumed.jsonl");
  EXPECT_EQ(run("cmp game.jsonl resumed.jsonl").code, 0);

  EXPECT_THAT(run("$jalad trace game.jsonl").out,
              HasSubstr("At cycle 1 it rehearsed 2 plans, as the game begins"));
  EXPECT_THAT(run("$jalad trace game.jsonl --planning").out,
              HasSubstr("as the enemy has its first "));
  EXPECT_THAT(run("$jalad trace game.jsonl --order 1").out,
              testing::ContainsRegex("/win: draw against"));

  run("$jalad export game.jsonl --format perfetto -o game.json");
  EXPECT_THAT(run("cat game.json").out, HasSubstr(R"("name":"the game begins")"));

  // A data set of release 1 has no such table.
  run(R"($jalad play --map homestead --opponent idle --max-cycles 30 --trace short.jsonl
         $jalad export short.jsonl --format sqlite -o games.db)");
  SQLite::Database games((folder / "games.db").string(), SQLite::OPEN_READWRITE);
  games.exec("DROP TABLE rehearsals");
  ASSERT_EQ(run("$jalad export game.jsonl --format sqlite -o games.db").code, 0);
  EXPECT_EQ(games.execAndGet("SELECT count(*) FROM rehearsals WHERE occasion = 'opening'").getInt(),
            2);
  EXPECT_EQ(first["cycles"], 12001);
}

}  // namespace
}  // namespace jalad::tests
