#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using Slips = Terminal;

TEST_F(Slips, AMistypedNameGetsASuggestion) {
  run("mkdir mine; cp $shown/../maps/ridge-gap.* mine;"
      "echo 'behavior b for win { hold episode win outcome 1 in (worker 5) }' >b.jalad");
  for (const auto& [arguments, meant] : std::map<std::string, std::string>{
           {"play" + game + "--sed 3", "--seed"},
           {"play --mpa homestead --opponent idle", "--map"},
           {"play --map homestead --player idle --opponent jalda", "jalad"},
           {"map mine/ridg-gap.smp", "mine/ridge-gap.smp"},
           {"cases import b.jalad --casebase my.db", "workers"}})
    EXPECT_THAT(run("$jalad " + arguments).err, HasSubstr("did you mean '" + meant + "'?"))
        << arguments;
}

TEST_F(Slips, NoOutputReplacesAnInputOrAnotherOutput) {
  const auto play = "play" + game + "--max-cycles 30 ";
  ASSERT_EQ(
      run("$jalad " + play + "--casebase my.db --checkpoint c; cp $seeds/reflexes/nested.lap a.lap")
          .code,
      0);
  const auto before = files();
  for (const std::string& arguments : std::vector<std::string>{
           play + "--casebase my.db --trace my.db",
           play + "--player casebase:my.db --checkpoint ./my.db",
           play + "--player idle --trace new --checkpoint new", "resume c --trace c",
           "resume c --casebase my.db --checkpoint my.db", "reflexes show a.lap -o a.lap"}) {
    EXPECT_THAT(run("$jalad " + arguments).err, HasSubstr("another use for this file"))
        << arguments;
    EXPECT_EQ(files(), before) << arguments;
  }
}

TEST_F(Slips, AMistypedOpponentDoesNotSpoilTheRunsFolder) {
  const std::string command =
      "$jalad tournament --map homestead --player idle --max-cycles 30 --out run --opponent horde ";
  EXPECT_THAT(run(command + "soldeir-rush").err, HasSubstr("did you mean 'soldier-rush'"));
  EXPECT_EQ(run(command + "soldier-rush").code, 0);
}

TEST_F(Slips, AnExperimentWhoseOpponentWouldChangeIsRefused) {
  EXPECT_THAT(
      run(R"(echo '{"maps": ["homestead"], "opponents": ["casebase:my.db"], "configurations":
                    [{"name": "a"}, {"name": "b", "preset": "classic"}]}' >e.json; $jalad experiment e.json)")
          .err,
      HasSubstr("would not play the same games"));
}

TEST_F(Slips, RulesWithoutARoleThatAScriptNeedsAreNamed) {
  const auto exit =
      run(R"(sed 's/"name": *"barracks"/"name": "school"/' $shown/../rules.json >mod.json
                           $jalad play --map homestead --player horde --opponent idle --rules mod.json)");
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, HasSubstr("these rules have no 'barracks'"));
}

TEST_F(Slips, TextWithoutAlsoLeavesTheStoredOnes) {
  EXPECT_THAT(
      run(R"(echo 'behavior b for win { also "other" hold }' >1; echo 'behavior b for win { cut }' >2
                     for text in 1 2; do $jalad cases import $text --casebase my.db; done
                     $jalad cases show b --casebase my.db)")
          .out,
      testing::AllOf(HasSubstr("also \"other\""), HasSubstr("cut")));
}

TEST_F(Slips, TheCommandsThatDiagnoseOffersNumberTheFindingsAsItDid) {
  support::write_file(folder / "mine.jalad", R"lap(pattern p "" { when cycle > 99 }
      fix f "" for p { add drive "(d nil fail (hz 1))" })lap");
  run("$jalad play" + game + "--casebase my.db --max-cycles 3000 --trace t.jsonl");
  EXPECT_THAT(run("$jalad diagnose t.jsonl --casebase my.db --patterns mine.jalad").out,
              HasSubstr("--fix 1 --casebase my.db --patterns mine.jalad\n"));
}

TEST_F(Slips, AGameResumedWithOtherCasesHasTheirGoalsInItsTrace) {
  const auto exit =
      run("set -e; $jalad play" + game + R"(--casebase my.db --max-cycles 30 --checkpoint c >&2
      $jalad cases import $seeds/behaviors/manual.jalad --casebase my.db >&2
      $jalad resume c --casebase my.db --max-cycles 60 --trace t.jsonl >&2; head -1 t.jsonl)");
  EXPECT_THAT(exit.json()["goals"].string(), HasSubstr("goal guard(towers)"));
}

}  // namespace
}  // namespace jalad::tests
