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

TEST_F(RealScript, IsLoadedThroughTheMenuAndGoesOnInASavedGame) {
  support::write_file(folder / "plan.jalad", R"(behavior p for win {
    build hall up to 1  build tower  wait until cycle > 99999  train melee  attack all })");
  const auto cases = " --casebase " + quoted(folder / "c.db");
  ASSERT_EQ(jalad("cases import " + quoted(folder / "plan.jalad") + cases).code, 0);
  compile(cases);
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
