#include <gmock/gmock.h>

#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/rehearsal.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// A case base that asks for five knights, and has no case for them.
struct Knights {
  Knights() {
    support::write_file(
        folder / "b.jalad",
        "behavior b for win { achieve have(5, cavalry) attack all with 5 cavalry }");
    jalad("cases import " + quoted(folder / "b.jalad") + cases);
  }

  /// The cycle at which it has them, or -1.
  [[nodiscard]] int play(const std::string& options) const {
    EXPECT_EQ(jalad("play --opponent idle --trace " + trace + cases + " " + options).err, "");
    auto words = vocabulary();
    for (const auto& frame : traces::read_trace(folder / "t.jsonl", words).frames) {
      const game::View view(frame.state, rules(), 0);
      if (view.count(view.resolve("cavalry").value()) >= 5) return view.now().count();
    }
    return -1;
  }

  support::TemporaryFolder folder;
  std::string cases = " --casebase " + quoted(folder / "b.db");
  std::string trace = quoted(folder / "t.jsonl");
};

TEST(Planning, APlanShowsInTheTraceAndCanBeKeptOnce) {
  const Knights knights;
  ASSERT_GT(knights.play("--map homestead"), 0);
  EXPECT_THAT(jalad("trace --planning " + knights.trace).out,
              HasSubstr("execute achieve have(5, cavalry): more planning would not pay"));
  EXPECT_EQ(jalad("cases keep " + knights.trace + knights.cases).out, "Kept kept/have-5-cavalry\n");
  EXPECT_THAT(jalad("cases keep " + knights.trace + knights.cases).out, HasSubstr("already"));
  ASSERT_GT(knights.play("--map two-fords"), 0);
  EXPECT_THAT(jalad("trace " + knights.trace).out, HasSubstr("<- kept/have-5-cavalry"));
  EXPECT_THAT(jalad("cases keep " + knights.trace + knights.cases).out,
              HasSubstr("No plan in these games"));
}

using RealPlanning = RealEngineTest;

TEST_F(RealPlanning, FiveKnightsFromOnePeasantComeAFifthSoonerThanByRepair) {
  const Knights knights;
  const std::string game = "--engine stratagus --map '(2)the-right-strategy'";
  const int planned = knights.play(game);
  EXPECT_GT(planned, 0);
  EXPECT_LT(planned, 0.8 * knights.play(game + " --no-look-ahead"));
}

}  // namespace
}  // namespace jalad::tests
