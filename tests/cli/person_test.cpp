// The real game's window under Xvfb, with person.sh at the mouse and keys.

#include "stratagus_bridge/files/map_file.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

struct RealPerson : RealEngineTest {
  static constexpr int pause_seconds = 8;

  static Json on_screen(const std::string& command) {
    return shell("timeout 120 xvfb-run -a -s '-screen 0 1024x768x24' " + command + " --json")
        .json();
  }
  static Json play(const std::string& leaving, const std::string& arguments) {
    auto json = on_screen(quoted(support::bundled("tests/cli/person.sh")) + " " +
                          std::to_string(pause_seconds) + " " + leaving + " " +
                          quoted(JALAD_PROGRAM) + " " + arguments + " --map ridge-gap");
    EXPECT_TRUE(json["abandoned"].boolean());
    // At normal speed, it stood still for the pause, and then went on.
    const double seconds = json["cycles"].number() / 30;
    EXPECT_LT(seconds, json["wall_seconds"].number() - pause_seconds + 1);
    EXPECT_GT(seconds, 5);
    return json;
  }
  [[nodiscard]] std::string labels() const {
    return jalad("annotate --auto --list " + quoted(trace)).out;
  }

  support::TemporaryFolder folder;
  support::Path trace = folder / "game.jsonl";
};

TEST_F(RealPerson, IsRecordedAgainstAStockAi) {
  const auto json =
      play("exit", "record --engine stratagus --player human --opponent wc2-land-attack -o " +
                       quoted(trace));
  EXPECT_EQ(json["orders"].integer(), 2);
  EXPECT_THAT(labels(),
              testing::ContainsRegex("gather.gold.*harvest.*economy.3.*train unit-peasant"));
  EXPECT_THAT(support::read_text(trace), HasSubstr(R"({"t":"mark","text":"economy"})"));
  EXPECT_FALSE(std::filesystem::exists(folder / "game.jsonl.logs"));
}

TEST_F(RealPerson, IsRecordedUnderFog) {
  play("exit", "record --engine stratagus --fog --player human --opponent wc2-land-attack -o " +
                   quoted(trace));
  auto words = vocabulary();
  const auto header = traces::read_trace(trace, words).header;
  EXPECT_EQ(header.fog, true);
  EXPECT_EQ(header.exact, true);
}

TEST_F(RealPerson, WinsWithTheAgentAsAnAlly) {
  World world;
  world.state.players.push_back({.slot = 2});
  world.add("worker", 1, {9, 9});
  world.add("worker", 2, {25, 25});
  for (int i = 0; i < 4; ++i) world.add("melee", 0, {8 + i, 8});
  wargus_files::write_map(folder / "three.smp", world.state, rules());
  const auto json =
      on_screen(quoted(JALAD_PROGRAM) +
                " versus --fog --seat 2=human --seat 0=jalad --seat 1=idle --teams 0,2 --map " +
                quoted(folder / "three.smp"));
  EXPECT_EQ(json["winner"].string(), "human");
}

TEST_F(RealPerson, WhoGivesNoOrderIsToldSo) {
  const auto json = on_screen(quoted(JALAD_PROGRAM) +
                              " record --engine stratagus --player human --opponent "
                              "wc2-land-attack --map ridge-gap --max-cycles 60 -o " +
                              quoted(trace));
  EXPECT_EQ(json["error"].string(), "you gave no order, so there is no game to keep");
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(RealPerson, IsRecordedAgainstAScriptedPlayer) {
  play("exit",
       "record --engine stratagus --player human --opponent soldier-rush -o " + quoted(trace));
  EXPECT_THAT(labels(), testing::ContainsRegex("gather.gold.*harvest"));
  EXPECT_THAT(support::read_text(trace), HasSubstr(R"({"t":"mark","text":"economy"})"));
}

TEST_F(RealPerson, PlaysAgainstTheAgent) {
  EXPECT_GT(play("quit", "versus --slots 1,0 --trace " + quoted(trace))["orders"].integer(), 0);
  auto words = vocabulary();
  const auto last = traces::read_trace(trace, words).frames.back().state;
  EXPECT_LT(last.player(0).stock.gold, 2000);  // The person has paid for a peasant.
}

TEST_F(RealPerson, CanLoseToTheAgent) {
  World world;
  world.add("worker", 1, {9, 9});
  for (int i = 0; i < 4; ++i) world.add("melee", 0, {8 + i, 8});
  wargus_files::write_map(folder / "duel.smp", world.state, rules());
  const auto json = on_screen(quoted(JALAD_PROGRAM) + " versus --race human --map " +
                              quoted(folder / "duel.smp"));
  EXPECT_EQ(json["winner"].string(), "jalad");
}

TEST(Person, NeedsTheRealGameAndADisplay) {
  const support::TemporaryFolder folder;
  const auto record =
      " record --player human --map homestead --opponent idle -o " + quoted(folder / "t.jsonl");
  EXPECT_THAT(jalad(record).err, HasSubstr("add --engine stratagus"));
  const auto exit = shell("env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER " +
                          quoted(JALAD_PROGRAM) + record + install_mock(folder.path()));
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, HasSubstr("no display"));
}

}  // namespace
}  // namespace jalad::tests
