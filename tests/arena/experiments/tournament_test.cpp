#include <fmt/core.h>

#include "arena/experiments/statistics.h"
#include "support/csv.h"
#include "support/temporary_folder.h"
#include "support/text.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

std::string hashes(const Json& results) {
  std::string all;
  for (const auto& row : results["rows"].array()) all += row["state_hash"].string() + " ";
  return all;
}

TEST(Statistics, IntervalsAreWilsonsAndAgrestiAndMins) {
  // Worked from the formulas, with z = 1.96.
  EXPECT_NEAR(arena::win_rate(8, 10).low, 0.4902, 1e-4);
  EXPECT_NEAR(arena::win_rate(8, 10).high, 0.9433, 1e-4);
  EXPECT_EQ(arena::win_rate(0, 5).low, 0);
  const auto difference = arena::paired_difference(16, 4, 98);
  EXPECT_NEAR(difference.value, 12.0 / 98, 1e-4);
  EXPECT_NEAR(difference.low, 0.0333, 1e-4);
  EXPECT_NEAR(difference.high, 0.2067, 1e-4);
}

TEST(Csv, QuotesWhatNeedsItAndDisarmsFormulas) {
  EXPECT_EQ(support::csv_line({-1, Json(), "a,\"b\"", "=sum"}), "-1,,\"a,\"\"b\"\"\",'=sum\r\n");
}

struct Tournaments : testing::Test {
  support::TemporaryFolder folder;
  std::string out = " --out " + quoted(folder / "my run") + " ";
  std::string games =
      "tournament --json --map ridge-gap --player knight-rush --opponent soldier-rush --games 4 "
      "--max-cycles 6000 ";
};

TEST_F(Tournaments, ResultsDoNotDependOnTheJobs) {
  const auto alone = jalad(games + "--jobs 1").json();
  EXPECT_EQ(alone["draws"].integer(), 8);
  EXPECT_EQ(hashes(alone), hashes(jalad(games + "--jobs 3").json()));
}

TEST_F(Tournaments, GoOnAfterAKillWithoutPlayingAGameTwice) {
  // The engine kills Jalad at its fifth start. The first two only ask its version and try it out.
  const auto command =
      "tournament --json --jobs 1 --map homestead --player idle --opponent idle --games 3 "
      "--max-cycles 150" +
      out + install_mock(folder.path());
  const auto engine = support::read_text(folder / "stratagus");
  support::write_file(
      folder / "counting",
      fmt::format(
          "#!/bin/sh\ncd {}\necho >>starts\n[ $(wc -l <starts) = 5 ] && kill -9 $PPID && exit\n{}",
          quoted(folder.path()), engine));
  shell(fmt::format("cd {} && cat counting >stratagus", quoted(folder.path())));
  EXPECT_NE(
      shell(fmt::format("TMPDIR={} {} {}", quoted(folder.path()), quoted(JALAD_PROGRAM), command))
          .code,
      0);
  for (const auto& file : std::filesystem::directory_iterator(folder / "my run/games"))
    support::write_file(file.path(), support::read_text(file.path()) + R"({"manifest":"cut o)");
  const auto resumed = jalad(command);
  EXPECT_THAT(resumed.err, testing::StartsWith("[3/6]"));
  EXPECT_EQ(resumed.json()["draws"].integer(), 6);
  EXPECT_EQ(
      hashes(resumed.json()),
      hashes(
          jalad(command.substr(0, command.find(" --out")) + install_mock(folder.path())).json()));
}

TEST_F(Tournaments, AFolderHoldsOneRun) {
  ASSERT_EQ(jalad(games + out).code, 0);
  const auto other = jalad(games + out + "--seed 9");
  EXPECT_EQ(other.code, 2);
  EXPECT_THAT(other.err, HasSubstr("holds a run with other games"));
}

TEST_F(Tournaments, EachRowHasTheCommandThatRepeatsIt) {
  const auto results = jalad(
                           "tournament --json --map ridge-gap forest-wall --opponent idle "
                           "--max-cycles 3000 --preset classic --traces losses" +
                           out)
                           .json();
  EXPECT_EQ(results["maps"].array().at(0)["games"].integer(), 2);
  EXPECT_EQ(results["opponents"].array().at(0)["win_rate"]["high"].number(), 0.4899);
  const auto& row = results["rows"].array().at(3);
  const auto& command = row["command"].string();
  EXPECT_EQ(jalad(command.substr(command.find(' ')) + " --json").json()["state_hash"],
            row["state_hash"]);
  EXPECT_TRUE(std::filesystem::exists(row["trace"].string()));
  const auto csv = support::read_text(folder / "my run/results.csv");
  EXPECT_THAT(support::split(csv, '\n'), testing::SizeIs(5));
  EXPECT_THAT(csv, HasSubstr("4,jalad,forest-wall,idle,1,1,draw,3001,builtin," +
                             row["state_hash"].string()));
}

struct Experiments : Tournaments {
  Experiments() {
    support::write_file(folder / "trial.json", R"({
      "maps": ["ridge-gap"], "opponents": ["idle"], "games": 1, "max_cycles": 24000,
      "configurations": [{"name": "still", "player": "idle"}, {"name": "rush", "player": "soldier-rush"}]})");
  }
  std::string trial = "experiment " + quoted(folder / "trial.json");
  std::string manifest = "experiment " + quoted(folder / "my run/manifest.json");
};

TEST_F(Experiments, ComparePairsAndRepeatFromTheirManifest) {
  const auto first = jalad(trial + " --json" + out).json();
  const auto& difference = first["differences"].array().at(0);
  EXPECT_EQ(difference["gained"].integer(), 2);
  EXPECT_EQ(difference["difference"]["value"].number(), 1);
  EXPECT_EQ(hashes(jalad(manifest + " --json").json()), hashes(first));

  auto text = support::read_text(folder / "my run/manifest.json");
  support::write_file(folder / "my run/manifest.json",
                      text.replace(text.find(rules().hash()), 4, "else"));
  EXPECT_THAT(jalad(manifest).err, HasSubstr("the manifest's hash of the rules is else"));
}

TEST_F(Experiments, SplitThroughGnuParallelAndMerge) {
  support::write_file(folder / "jobs.txt", jalad(trial + " --split 3" + out).out);
  EXPECT_THAT(jalad(trial + " --merge" + out).err, HasSubstr("4 of 4 games are missing"));
  const auto parts =
      shell(fmt::format("PARALLEL_HOME={0} parallel -j 2 <{0}/jobs.txt", quoted(folder.path())));
  EXPECT_EQ(parts.code, 0) << parts.err;
  EXPECT_EQ(hashes(jalad(trial + " --merge --json" + out).json()),
            hashes(jalad(trial + " --json").json()));
}

TEST_F(Experiments, AMistakeInTheFileIsNamed) {
  for (const auto& [text, cause] :
       {std::pair{R"({"mapz": []})", "did you mean 'maps'"},
        {R"({"maps": ["homestead"], "opponents": ["idle"]})", "\"configurations\" must list"},
        {R"({"configurations": [{"name": "a", "preset": "clasic"}]})", "did you mean 'classic'"},
        {R"({"manifest": 2})", "needs a newer Jalad"}}) {
    support::write_file(folder / "trial.json", text);
    const auto exit = jalad(trial);
    EXPECT_EQ(exit.code, 2);
    EXPECT_THAT(exit.err, testing::AllOf(HasSubstr("trial.json"), HasSubstr(cause)));
  }
}

}  // namespace
}  // namespace jalad::tests
