// Compiled scripts in the real game.

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct RealScript : RealEngineTest {
  /// Gives the player.
  std::string compile(const std::string& arguments) {
    EXPECT_EQ(jalad("cases compile -o " + quoted(script) + " " + arguments).code, 0);
    return quoted(support::Path("script:" + script.string()));
  }

  /// Compiles the one plan of a new case base.
  std::string compile_plan(const std::string& steps) {
    support::write_file(folder / "plan.jalad", "behavior p for win { " + steps + " }");
    const auto cases = " --casebase " + quoted(folder / "c.db");
    EXPECT_EQ(jalad("cases import " + quoted(folder / "plan.jalad") + cases).code, 0);
    return compile(cases);
  }
  /// The result against a player who does nothing.
  std::string result_of(const std::string& steps, const std::string& map) {
    return jalad(fmt::format("play --json --engine stratagus --opponent idle --resources high "
                             "--max-cycles 40000 --map {} --player {}",
                             map,
                             compile_plan("build hall up to 1  train worker up to 9 " + steps)))
        .json()["result"]
        .string();
  }

  support::TemporaryFolder folder;
  support::Path script = folder / "My AI.lua";
};

TEST_F(RealScript, BeatsLandAttackWithItsOwnArmyAndCanBeLearnedFrom) {
  const auto trace = quoted(folder / "game.jsonl.zst");
  const auto game = jalad(
                        "record --json --engine stratagus --map '(4)just-land' --opponent "
                        "wc2-land-attack --player " +
                        compile("soldier-rush/win") + " -o " + trace)
                        .json();
  EXPECT_EQ(game["result"].string(), "win");
  EXPECT_GE(game["produced"]["unit-grunt"].number(), 12);
  EXPECT_EQ(game["produced"].find("unit-axethrower"), nullptr);
  EXPECT_TRUE(jalad("learn --json " + trace + " --casebase " + quoted(folder / "c.db"))
                  .json()["whole_game"]
                  .boolean());
}

TEST_F(RealScript, FellsTheTreesThatBarItsWay) {
  EXPECT_EQ(result_of("train melee up to 3  attack all", "forest-wall"), "win");
}

TEST_F(RealScript, FerriesSoldiersOverWater) {
  EXPECT_EQ(result_of("train melee up to 3  attack all", "twin-isles"), "win");
}

TEST_F(RealScript, SendsAFlyerThatHoversOverABuilding) {
  // With so many farms, the flyer appears over another building.
  const auto* steps = "build farm up to 4  train flyer up to 1  attack all with 1 flyer";
  EXPECT_EQ(result_of(steps, "twin-isles"), "win");
}

TEST_F(RealScript, IsLoadedThroughTheMenuAndGoesOnInASavedGame) {
  compile_plan(
      "build hall up to 1  build tower  wait until cycle > 99999  train melee  attack all");
  ASSERT_EQ(shell(fmt::format("timeout 200 xvfb-run -a -s '-screen 0 640x480x24' {} {} {}",
                              quoted(support::bundled("tests/cli/menu.sh")), quoted(script),
                              quoted(folder / "user")))
                .code,
            0);
  const auto first = support::read_text(folder / "user/first.sav.gz");
  const auto second = support::read_text(folder / "user/second.sav.gz");
  const auto seconds_played = [](const std::string& saved) {
    constexpr std::string_view clock = "AIState.jalad1.time = ";
    return std::stoi(saved.substr(saved.find(clock) + clock.size(), 9)) / 30;
  };
  EXPECT_THAT(first, HasSubstr(R"("ai-type", "My AI")"));
  EXPECT_THAT(first, HasSubstr(R"("type", "unit-great-hall")"));
  EXPECT_GT(seconds_played(second), seconds_played(first) + 10);
}

}  // namespace
}  // namespace jalad::tests
