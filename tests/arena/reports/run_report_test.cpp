#include "arena/reports/run_report.h"

#include <gmock/gmock.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "traces/folders.h"

namespace jalad::tests {
namespace {

using support::Json;
using support::Path;

struct RunReports : testing::Test {
  void play(const std::string& command, const std::string& out) const {
    const auto exit = jalad(command + " --map ridge-gap --games 1 --out " + quoted(folder / out));
    ASSERT_EQ(exit.code, 0) << exit.err;
  }
  [[nodiscard]] Json report(const std::vector<Path>& paths) const {
    reports::RunReport gathered(catalog, words);
    gathered.add_paths(paths);
    return gathered.finish(2);
  }
  static Path shown(const std::string& name) {
    return support::bundled("data/demonstrations/" + name + ".jsonl.zst");
  }

  support::TemporaryFolder folder;
  game::Rules rules = game::Rules::bundled();
  behaviors::Vocabulary words{rules};
  diagnosis::Catalog catalog = diagnosis::Catalog::load(words, {});
};

TEST_F(RunReports, WinRatesAreOfAllGamesWhicheverTracesWereKept) {
  play("tournament --player knight-rush --opponent idle soldier-rush --traces losses", "run");
  const auto results = Json::read(folder / "run/results.json");
  const auto lost = results["losses"].integer();
  ASSERT_TRUE(lost > 0 && results["wins"].integer() > 0) << results.dump();

  const auto json = report({folder / "run"});
  EXPECT_EQ(json["runs"].array().at(0)["configurations"], results["configurations"]);
  EXPECT_EQ(json["games"].array().size(), 4);
  const auto& courses = json["cohorts"].array().at(0)["courses"];
  EXPECT_EQ(courses.find("win"), nullptr);
  EXPECT_EQ(courses["loss"]["games"], lost);

  const auto traces = traces::find_games({folder / "run"});
  const auto picked = report(traces);
  EXPECT_EQ(picked["runs"].array().size(), 0);
  EXPECT_EQ(picked["picked"], traces.size());
  EXPECT_EQ(report({traces[0], folder / "", folder / "run"}), json);

  support::write_file(traces[0], "{}\n");
  const auto damaged = report({folder / "run"});
  EXPECT_EQ(damaged["runs"], json["runs"]);
  EXPECT_THAT(damaged["errors"].dump(), testing::HasSubstr(traces[0].filename().string()));
  EXPECT_THROW(static_cast<void>(report({traces[0], shown("air")})), support::InputError);
}

TEST_F(RunReports, ALeagueWithoutTracesHasEachPlayersRate) {
  play("league --player idle soldier-rush --max-cycles 20000", "league");
  const auto json = report({folder / "league"});
  const auto& best = json["runs"].array().at(0)["rates"].array().at(0);
  EXPECT_EQ(best["player"], "soldier-rush");
  EXPECT_EQ(best["wins"], 2);
  EXPECT_NEAR(best["win_rate"]["low"].number(), 0.342, 0.001);
  EXPECT_EQ(json["cohorts"].array().size(), 0);
}

TEST_F(RunReports, AGameThatHasEndedStaysInTheMean) {
  const auto course = [&](const std::vector<Path>& paths) {
    return report(paths)["cohorts"].array().at(0)["courses"]["win"];
  };
  const auto army = [](const Json& of, const char* part) {
    return of["figures"]["army_value"][part].array().back().number();
  };
  const auto brief = course({shown("lean-rush")});
  const auto longer = course({shown("veterans")});
  const auto both = course({shown("lean-rush"), shown("veterans")});
  const auto ended = brief["playing"].array().size() - 1;
  ASSERT_LT(ended + 1, longer["playing"].array().size());
  ASSERT_GT(army(brief, "mean"), 0);
  EXPECT_EQ(army(both, "mean"), (army(brief, "mean") + army(longer, "mean")) / 2);
  EXPECT_EQ(army(both, "low"), army(brief, "mean"));
  EXPECT_EQ(army(both, "high"), army(longer, "mean"));
  EXPECT_EQ(both["playing"].array().at(ended - 1), 2);
  EXPECT_EQ(both["playing"].array().at(ended), 1);
}

}  // namespace
}  // namespace jalad::tests
