#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct Cli : testing::Test {
  support::TemporaryFolder folder;
  std::string base = " --casebase " + quoted(folder / "my cases.db") + " ";
  std::string demonstration =
      quoted(support::bundled("data/demonstrations/soldier-rush.jsonl.zst"));
};

TEST_F(Cli, LearnsOnceAndExportsAndImportsWithoutLoss) {
  const auto learned = jalad("learn --json " + demonstration + base).json()["behaviors"].integer();
  EXPECT_GT(learned, 10);
  EXPECT_EQ(jalad("learn --json " + demonstration + base).json()["behaviors"].integer(), 0);
  EXPECT_EQ(std::ssize(jalad("cases list --json" + base).json()["behaviors"].array()), learned);
  EXPECT_TRUE(jalad("cases check --json" + base).json()["ok"].boolean());

  const auto text = quoted(folder / "cases.jalad");
  const auto copy = " --casebase " + quoted(folder / "copy.db");
  ASSERT_EQ(jalad("cases disable soldier-rush/army-36" + base).code, 0);
  EXPECT_EQ(jalad("cases check --json" + base).json()["missing"].dump(), "[\"army(36)\"]");
  ASSERT_EQ(jalad("cases export -o " + text + base).code, 0);
  ASSERT_EQ(jalad("cases import " + text + copy).code, 0);
  EXPECT_EQ(jalad("cases show" + copy).out, support::read_text(folder / "cases.jalad"));
}

TEST_F(Cli, TheDemoLearnsWinsAndLeavesATrace) {
  const auto json = jalad("demo --json --out " + quoted(folder / "demo")).json();
  EXPECT_EQ(json["result"].string(), "win");
  EXPECT_THAT(jalad("trace --order 40 " + quoted(support::Path(json["trace"].string()))).out,
              HasSubstr("shown in"));
}

TEST_F(Cli, OneBadFileAndNothingIsLearned) {
  support::write_file(folder / "bad.jsonl", "{}\n");
  const auto exit = jalad("learn " + demonstration + " " + quoted(folder / "bad.jsonl") + base);
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, HasSubstr("bad.jsonl:1: not a Jalad trace"));
  EXPECT_FALSE(std::filesystem::exists(folder / "my cases.db"));
}

TEST_F(Cli, PlayPrintsOneJsonObjectAndItsTraceExplainsItsOrders) {
  support::write_file(folder / "b.jalad", "behavior mine for win { train worker }");
  ASSERT_EQ(jalad("cases import " + quoted(folder / "b.jalad") + base).code, 0);
  const auto trace = quoted(folder / "t.jsonl");
  const auto json =
      jalad("play --json --map homestead --opponent mock-ai --seed 4 --max-cycles 60 --trace " +
            trace + base + install_mock(folder.path()))
          .json();
  EXPECT_EQ(json["result"].string(), "draw");
  EXPECT_EQ(json["cycles"].integer(), 61);
  EXPECT_EQ(json["seed"].integer(), 4);
  EXPECT_GT(json["decision_ms"]["max"].number(), 0);
  EXPECT_LT(json["decision_ms"]["max"].number(), 1000 * json["wall_seconds"].number());
  EXPECT_THAT(jalad("trace --order 1 " + trace).out,
              HasSubstr("of mine (version 1, written by an author)"));
  EXPECT_THAT(jalad("trace --cycle 1 " + trace).out,
              HasSubstr("running   achieve win\nrunning     mine\n"));
}

TEST_F(Cli, AnOptionGoesBeforeItsEnvironmentVariable) {
  const auto check = "JALAD_STRATAGUS=/variable " + quoted(JALAD_PROGRAM) + " wargus check";
  EXPECT_THAT(shell(check).out, HasSubstr("/variable: not a program"));
  EXPECT_THAT(shell(check + " --stratagus /option").out, HasSubstr("/option: not a program"));
}

TEST_F(Cli, BadUsageAndInputExitWithTwoAndSayWhy) {
  support::write_file(folder / "b.jalad", "behavior idle for defend { hold }");
  ASSERT_EQ(jalad("cases import " + quoted(folder / "b.jalad") + base).code, 0);
  const auto play = "play --map homestead --opponent idle" + install_mock(folder.path());
  const std::vector<std::pair<std::string, std::string>> cases{
      {play + base, "no behavior for 'win'"},
      {play + "--slots 1,1", "two different numbers"},
      {play + "--player idle --slots 0,5", "slot 5 has no units"},
      {play + "--difficulty 6", "--difficulty"},
      {play + "--casebase /absent.db", "no such case base"},
      {"play --map homestead --opponent idle --player idle --engine stratagus --stratagus /absent",
       "not a program"},
      {"play --map homestead --opponent wc2-land-attack", "needs --engine stratagus"},
      {"lern", "did you mean 'learn'"},
      {"cases", "name a command"},
      {"cases remove idel" + base, "did you mean 'idle'"},
      {"cases export -o " + quoted(folder / "my cases.db") + base, "another use for this file"}};
  for (const auto& [arguments, cause] : cases) {
    const auto exit = jalad(arguments);
    EXPECT_EQ(exit.code, 2) << arguments;
    EXPECT_THAT(exit.err, HasSubstr(cause));
    EXPECT_EQ(exit.out, "");
  }
  EXPECT_FALSE(jalad("wargus check --json --stratagus /absent").json()["ok"].boolean());
}

}  // namespace
}  // namespace jalad::tests
