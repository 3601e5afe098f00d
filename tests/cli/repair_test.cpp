// From a lost game to a better case base.

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// The cases of soldier-rush, with an army that stops at two.
struct Damaged {
  Damaged() {
    jalad("learn " + quoted(support::bundled("data/demonstrations/soldier-rush.jsonl.zst")) + base);
    support::write_file(folder / "b.jalad",
                        "behavior soldier-rush/army-36 for army(36) { train melee up to 2 }");
    jalad("cases import " + quoted(folder / "b.jalad") + base);
  }
  [[nodiscard]] std::string army() const {
    return jalad("cases show soldier-rush/army-36" + base).out;
  }

  support::TemporaryFolder folder;
  std::string base = " --casebase " + quoted(folder / "c.db") + " ";
  std::string trace = " " + quoted(folder / "t.jsonl.zst") + " ";
  std::string game = " --json --map rich-glades --opponent knight-rush --max-cycles 24000 ";
};

struct Repair : testing::Test, Damaged {};

TEST_F(Repair, AFixIsFoundProvedMadeAndUndone) {
  ASSERT_NE(jalad("play --trace" + trace + game + base).json()["result"].string(), "win");
  const auto finding = jalad("diagnose --json" + trace).json()["findings"].array().at(0);
  EXPECT_EQ(finding["blamed"].array().at(0)["behavior"].string(), "soldier-rush/army-36");
  EXPECT_THAT(finding["fixes"].array().at(0)["diff"].string(),
              HasSubstr("-   train melee up to 2\n+   train melee up to 36\n"));

  const auto first = trace + "--json --finding 1 --fix 1";
  const auto supposed = jalad("what-if --seeds 2 --from 9500" + first + base).json();
  EXPECT_EQ(supposed["from"].integer(), 9496);
  EXPECT_EQ(supposed["unchanged"]["wins"].integer(), 0);
  EXPECT_EQ(supposed["fixes"].array().at(0)["outcome"]["wins"].integer(), 2);

  const auto before = army();
  jalad("fix --dry-run" + first + base);
  EXPECT_EQ(army(), before);
  EXPECT_EQ(jalad("fix" + first + base).json()["version"].integer(), 3);
  EXPECT_THAT(army(), HasSubstr("up to 36"));
  EXPECT_EQ(jalad("fix" + first + base).code, 2);
  EXPECT_THAT(jalad("fix --finding 99 --fix 1" + trace + base).err, HasSubstr("no finding 99"));

  const auto undo = "cases undo soldier-rush/army-36" + base;
  jalad(undo);
  EXPECT_EQ(army(), before);
  jalad(undo);
  EXPECT_THAT(army(), HasSubstr("from \"soldier-rush\""));
  EXPECT_THAT(jalad(undo).err, HasSubstr("no change to undo"));
  EXPECT_EQ(
      jalad("cases history --json soldier-rush/army-36" + base).json()["versions"].array().size(),
      5);
}

TEST_F(Repair, AnAuthorsFixIsOfferedAndWhatIfNeedsTheCasesThatPlayed) {
  jalad("play --trace" + trace + game + base);
  support::write_file(
      folder / "my.jalad",
      R"(fix mine "Use archers" for inadequate_steps { replace steps { train ranged up to $number } })");
  EXPECT_THAT(jalad("diagnose --patterns " + quoted(folder / "my.jalad") + trace).out,
              HasSubstr("Use archers"));
  jalad("cases disable soldier-rush/economy-4 soldier-rush/have-1-hall soldier-rush/food-1" + base);
  EXPECT_THAT(jalad("what-if --seeds 1 --finding 1 --fix 1" + trace + base).err,
              HasSubstr("went another way"));
}

TEST_F(Repair, ATraceBringsTheAuthorsOwnGoalsAlong) {
  support::write_file(folder / "b.jalad", R"(goal crowd means count(worker) >= 9
    behavior few for crowd { train worker up to 2 }
    behavior soldier-rush/win for win { achieve crowd attack all })");
  jalad("cases import " + quoted(folder / "b.jalad") + base);
  jalad("play --map ridge-gap --opponent idle --max-cycles 100 --trace" + trace + base);
  EXPECT_THAT(jalad("diagnose" + trace).out, HasSubstr("most to blame few"));
}

TEST_F(Repair, ImproveSurvivesAKillAndKeepsWhatWinsMore) {
  const auto improve = quoted(JALAD_PROGRAM) + " improve --budget-games 20 --jobs 1" + game + base;
  const auto journal = quoted(folder / "c.db.improving");
  const auto before = army();
  shell(improve + "& until test -s " + journal + "; do sleep 0.02; done; kill -9 $!; wait");
  EXPECT_EQ(army(), before);
  // A game that the journal has is not played again, so a result that is put there shows.
  shell("sed -i '1s/\"won\":false/\"won\":true/' " + journal + "; printf '{\"key' >>" + journal);

  const auto json = shell(improve).json();
  EXPECT_EQ(json["before"].number(), 0.5);
  EXPECT_EQ(json["after"].number(), 1);
  EXPECT_LE(json["games"].integer(), 20);
  EXPECT_THAT(army(), HasSubstr("up to 36"));
  EXPECT_FALSE(std::filesystem::exists(folder / "c.db.improving"));
}

TEST_F(Repair, FixAndImproveLeaveAloneWhatIsToBeKept) {
  jalad("play --trace" + trace + game + base);
  const auto before = army();
  const std::string step = " --keep 'soldier-rush/army-36: train melee' ";
  const auto fix = "fix --finding 1 --fix 1" + base;
  EXPECT_THAT(jalad(fix + step + trace).err,
              HasSubstr("'soldier-rush/army-36: train melee up to 2', which is to be kept"));
  EXPECT_EQ(jalad(fix + "--dry-run --keep soldier-rush/win" + trace).code, 0);

  const auto improve = "improve --budget-games 20 --jobs 1" + game + base;
  EXPECT_THAT(jalad(improve + "--keep soldier-rush/army-3").err, HasSubstr("did you mean"));
  const auto json =
      jalad(improve + "--keep soldier-rush/army-36 --keep soldier-rush/defend").json();
  for (const auto& attempt : json["attempts"].array())
    EXPECT_NE(attempt["behavior"].string(), "soldier-rush/army-36");
  EXPECT_EQ(army(), before);
}

struct RealRepair : RealEngineTest, Damaged {};

TEST_F(RealRepair, WhatIfPlaysOnFromAGameOfTheRealEngine) {
  jalad("play --engine stratagus --trace" + trace + game + base);
  const auto supposed = jalad("what-if --json --seeds 2 --finding 1 --fix 1" + trace + base).json();
  EXPECT_EQ(supposed["unchanged"]["wins"].integer(), 0);
  EXPECT_GT(supposed["fixes"].array().at(0)["outcome"]["wins"].integer(), 0);
}

}  // namespace
}  // namespace jalad::tests
