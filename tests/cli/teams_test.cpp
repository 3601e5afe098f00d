// Seats, fog and the limit on orders, as they are typed.

#include <SQLiteCpp/Database.h>

#include "arena/repair/retake.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/terminal.h"
#include "tests/helpers/world.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct TypedSeats : Terminal {
  MapFolder maps;
  const std::string map = " --map " + quoted(maps.for_four());
  const std::string seats =
      " --seat 0=jalad --seat 1=jalad --seat 2=idle --seat 3=horde --teams 0,1/2,3 ";
};

TEST_F(TypedSeats, ATournamentPlaysEachSeedOnceAndItsCommandsRepeatItsGames) {
  const auto results = run("$jalad tournament --fog --orders-a-minute 90 --games 2 --max-cycles "
                           "9000 --json --out run "
                           "--traces all" +
                           map + seats)
                           .json();
  EXPECT_EQ(results["games"], 2);
  const auto& row = results["rows"].array().at(1);
  EXPECT_EQ(row["opponent"], "idle + horde");
  EXPECT_EQ(run("$" + row["command"].string() + " --json").json()["state_hash"], row["state_hash"]);

  ASSERT_EQ(run("$jalad export run --format sqlite -o games.db").code, 0);
  SQLite::Database tables(folder / "games.db");
  EXPECT_EQ(
      tables.execAndGet("SELECT group_concat(slot || team || eyes, ' ') FROM sides WHERE game = 1")
          .getString(),
      "00team 22team 32team 10team");
  EXPECT_GT(tables.execAndGet("SELECT count(*) FROM sightings WHERE slot = 0").getInt(), 0);
}

TEST_F(TypedSeats, AnExperimentComparesTwinsOnTheSameGames) {
  support::write_file(folder / "twins.json",
                      R"({"maps": [")" + maps.for_four().string() + R"("], "fog": true,
      "seats": ["0=jalad", "1=jalad", "2=idle", "3=horde"], "teams": "0,1/2,3", "orders_a_minute": 120, "max_cycles": 300,
      "configurations": [{"name": "both"}, {"name": "silent", "config": {"twins": {"information": false}}}]})");
  const auto results = run("$jalad experiment twins.json --json").json();
  EXPECT_EQ(results["differences"].array().at(0)["pairs"], 1);
  EXPECT_THAT(results["rows"].array().at(1)["command"].string(),
              testing::AllOf(HasSubstr("--teams 0,1/2,3"), HasSubstr("--fog"),
                             HasSubstr(R"("orders_a_minute":120)")));
}

TEST_F(TypedSeats, ARecordedTeamGameIsLearnedAndAGameOfTheAgentIsPlayedAgain) {
  ASSERT_EQ(run("$jalad record --fog --seat 2=soldier-rush --seat 0=idle --seat 3=idle --teams 2,3 "
                "-o shown.jsonl" +
                map)
                .code,
            0);
  EXPECT_THAT(run("$jalad learn shown.jsonl --casebase new.db").out, HasSubstr("shown/win: sound"));
  EXPECT_EQ(
      run("$jalad play --fog --casebase new.db --json --seat 0=jalad --seat 1=idle --seat 3=idle" +
          map)
          .json()["result"],
      "win");

  run("$jalad play --fog --max-cycles 6000 --trace cut.jsonl" + map + seats);
  arena::Retake retake({.trace = folder / "cut.jsonl", .map = maps.for_four()}, game::Cycle(4000),
                       rules(), {});
  auto words = vocabulary();
  EXPECT_EQ(retake.arena().play(retake.fixture()).state_hash,
            traces::read_trace(folder / "cut.jsonl", words).ending->state_hash);
}

TEST_F(TypedSeats, MistakesAreNamed) {
  const auto error = [&](const std::string& arguments) {
    const auto exit = run("$jalad " + arguments + map);
    EXPECT_EQ(exit.code, 2) << arguments;
    return exit.err;
  };
  EXPECT_THAT(error("play"), HasSubstr("--opponent"));
  EXPECT_THAT(error("play --opponent idle" + seats), HasSubstr("excludes"));
  EXPECT_THAT(error("play --opponent idle --teams 0/1"), HasSubstr("--seat"));
  EXPECT_THAT(error("play --seat 0=jalad --seat 1=idle --seat 5=idle"),
              HasSubstr("slot 5 has no units"));
  EXPECT_THAT(error("play --seat 0=jalad --seat 1=idle --seat 2=hoarde"), HasSubstr("horde"));
  EXPECT_THAT(error("play --opponent idle --orders-a-minute 0"), HasSubstr("--orders-a-minute"));
  EXPECT_THAT(error("versus" + seats), HasSubstr("=human"));
}

}  // namespace
}  // namespace jalad::tests
