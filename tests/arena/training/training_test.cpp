#include <gmock/gmock.h>

#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// It has too few workers to pay for the soldiers that it waits for.
constexpr auto timid_plan = R"(
behavior timid/win for win {
  from "timid" at 1
  parallel {
    maintain economy(3)
    maintain have(12, melee)
    repeat until enemies(all) == 0 { attack all with 12 melee }
  }
})";

struct Trainee {
  Trainee() {
    support::write_file(folder / "timid.jalad", timid_plan);
    jalad("cases import " + quoted(folder / "timid.jalad") + cases);
  }
  [[nodiscard]] std::string command(const std::string& more) const {
    return "train --map ridge-gap --opponent idle --max-cycles 13000 --no-rehearsal" + cases + " " +
           more;
  }
  [[nodiscard]] Exit train(const std::string& more) const {
    return jalad(command("--no-confirmation " + more));
  }
  [[nodiscard]] std::string text() const { return jalad("cases export" + cases).out; }

  support::TemporaryFolder folder;
  std::string cases = " --casebase " + quoted(folder / "cases.db");
};

TEST(Training, MakesAWeakPlanStrongerAndCanBeTakenBack) {
  const Trainee trainee;
  const auto report = trainee.train("--budget-games 500 --likeness 0 --json").json();
  EXPECT_GE(report["after"].number(), report["before"].number() + 0.5);
  EXPECT_LE(report["games"].integer(), 500);
  EXPECT_EQ(report["kept"].array(), support::Json::Array{"timid-trained-1"});
  EXPECT_THAT(trainee.text(),
              HasSubstr("# Trained from timid/win on poor and near starts with seed 1"));
  EXPECT_THAT(support::read_text(support::Path(report["out"].string()) / "progress.svg"),
              HasSubstr("<polyline"));
  const auto play =
      "play --map ridge-gap --opponent idle --max-cycles 13000 --seed 77 --json" + trainee.cases;
  EXPECT_EQ(jalad(play).json()["result"], "win");

  EXPECT_EQ(jalad("cases forget timid-trained-1" + trainee.cases).code, 0);
  EXPECT_THAT(trainee.text(), testing::Not(HasSubstr("trained")));
  EXPECT_NE(jalad(play).json()["result"], "win");
}

TEST(Training, IsTheSameWithAnyJobsAfterAKillAndInParts) {
  const std::string options = "--budget-games 400 --lines 2 --likeness 0 ";
  const Trainee whole;
  const auto out = [](const Trainee& trainee) {
    return "--out " + quoted(trainee.folder / "run") + " ";
  };
  ASSERT_EQ(whole.train(options + out(whole) + "--jobs 1").code, 0);
  const auto results = support::read_text(whole.folder / "run/results.json");
  ASSERT_THAT(whole.text(), HasSubstr("-trained-"));

  const Trainee killed;
  const auto logbook =
      support::read_text(*std::filesystem::directory_iterator(whole.folder / "run/games"));
  support::write_file(killed.folder / "run/games/cut.jsonl", logbook.substr(0, logbook.size() / 2));
  ASSERT_EQ(killed.train(options + out(killed) + "--jobs 4").code, 0);
  EXPECT_EQ(support::read_text(killed.folder / "run/results.json"), results);
  EXPECT_EQ(killed.text(), whole.text());
  for (const auto& file : std::filesystem::directory_iterator(killed.folder / "run/games"))
    EXPECT_LT(file.file_size(), logbook.size() * 2 / 3);

  const Trainee split;
  const auto jobs = split.train(options + out(split) + "--split 2 --json").json()["jobs"].array();
  ASSERT_EQ(shell(jobs.at(1).string()).code, 0);
  EXPECT_THAT(split.train(options + out(split) + "--merge").err,
              HasSubstr("the games of line 0, batch 0 are missing"));
  ASSERT_EQ(shell(jobs.at(0).string()).code, 0);
  ASSERT_EQ(split.train(options + out(split) + "--merge").code, 0);
  EXPECT_EQ(split.text(), whole.text());
  EXPECT_THAT(split.train(options + out(split) + "--seed 2").err,
              HasSubstr("a run with other settings"));
}

TEST(Training, KeepsTheCharacterOfALonePlan) {
  const auto line = [](const std::string& more) {
    return Trainee().train("--budget-games 300 --json " + more).json()["lines"].array().at(0);
  };
  const auto usual = line("");
  EXPECT_FALSE(usual["changes"].array().empty());
  EXPECT_THAT(usual["likeness"].number(), testing::AllOf(testing::Ge(0.7), testing::Lt(1)));
  EXPECT_EQ(line("--likeness 1")["likeness"].number(), 1);
}

TEST(Training, KeepsNothingThatDoesNotDoBetter) {
  const Trainee trainee;
  const auto before = trainee.text();
  const auto result = jalad(
      "train --no-confirmation --map ridge-gap --opponent idle --max-cycles 30 --budget-games 200" +
      trainee.cases);
  EXPECT_THAT(result.out, HasSubstr("Nothing was kept"));
  EXPECT_EQ(trainee.text(), before);
}

TEST(Training, RefusesWhatIsAmissBeforeAnyGame) {
  const Trainee trainee;
  for (const auto& [options, cause] : std::map<std::string, std::string>{
           {"--opponent wc2-land-atack", "did you mean 'wc2-land-attack'"},
           {"--opponent idle@7", "a difficulty is from 0 to 5"},
           {"--opponent model:nowhere.json", "'jalad model' makes one"},
           {"--map nowhere", "unknown map"},
           {"--from timd", "did you mean 'timid'"},
           {"--budget-games 99", "--budget-games takes from 100"},
           {"--budget-games 300 --lines 4", "each line needs 100 games"},
           {"--likeness nan", "--likeness"},
           {"--resources plenty", "plenty"},
           {"--name 'a b'", "--name takes a letter"}}) {
    const auto result = jalad("train --no-confirmation " + options + trainee.cases);
    EXPECT_EQ(result.code, 2) << options;
    EXPECT_THAT(result.err, HasSubstr(cause));
  }
  jalad("cases disable timid/win" + trainee.cases);
  EXPECT_THAT(trainee.train("").err, HasSubstr("no sound plan that is switched on"));
  EXPECT_FALSE(std::filesystem::exists(trainee.folder / "cases.db.training"));
}

using RealTraining = RealEngineTest;

TEST_F(RealTraining, IsConfirmedOnStratagus) {
  const Trainee trainee;
  const auto real =
      jalad(trainee.command("--budget-games 500 --likeness 0 --json")).json()["confirmation"];
  EXPECT_EQ(real["passed"], true);
  EXPECT_GT(real["after"].integer(), real["before"].integer());
}

}  // namespace
}  // namespace jalad::tests
