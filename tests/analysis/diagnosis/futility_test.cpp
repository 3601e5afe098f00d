// A fix that would change nothing is not offered.

#include "tests/analysis/diagnosis/holdup_scenes.h"

namespace jalad::tests {
namespace {

using traces::Status;

/// Whether some edits are offered for the step that the plan waits for, or that is blamed for a
/// small army.
bool is_offered(const std::string& edits, const traces::Trace& trace,
                const std::string& pattern = "when cycle > 30 lacking count(army)") {
  const auto found =
      diagnose(trace, R"(pattern p "" { )" + pattern + R"( } fix f "" for p { )" + edits + " }");
  return !find(found, "p")->fixes.empty();
}

traces::Trace plan_of(const std::string& steps, const std::map<std::string, Status>& statuses = {},
                      const Position& position = Position()) {
  return stalled(position, 10, steps, statuses);
}

TEST(FutileFixes, OnlyRearrangeTheText) {
  const auto side_by_side = plan_of("parallel { train melee up to 5 hold }");
  EXPECT_FALSE(is_offered("move last", side_by_side));
  EXPECT_TRUE(is_offered("move last", plan_of("train melee up to 5 hold")));
  EXPECT_FALSE(is_offered("parallelize step", plan_of("train melee up to 5")));
  EXPECT_FALSE(is_offered("parallelize all", plan_of("sequence { train melee up to 5 }")));
  EXPECT_TRUE(is_offered("parallelize all", plan_of("hold train melee up to 5")));
}

TEST(FutileFixes, RaiseACountThatWasNeverTheLimit) {
  const std::string step = "train melee up to 5";
  EXPECT_FALSE(is_offered("scale count 200%", plan_of(step, {{step, Status::running}})));
  EXPECT_TRUE(is_offered("scale count 200%", plan_of(step, {{step, Status::done}})));
  EXPECT_TRUE(is_offered("scale count 50%", plan_of(step, {{step, Status::running}})));
}

TEST(FutileFixes, HastenACueThatHeldNothingUp) {
  const std::string steps = "train melee up to 5 cue count(worker) >= 8";
  EXPECT_TRUE(is_offered("scale cue 50%", plan_of(steps)));
  EXPECT_FALSE(
      is_offered("scale cue 50%", plan_of(steps, {{"train melee up to 5", Status::running}})));
  EXPECT_FALSE(is_offered("remove cue", plan_of("hold " + steps)));
}

TEST(FutileFixes, TakeAwayTheOnlyAttack) {
  const std::string pattern = "when cycle > 30 lacking enemies(all)";
  EXPECT_FALSE(is_offered("remove step", plan_of("attack all cue cycle > 9000 hold"), pattern));
  EXPECT_TRUE(
      is_offered("remove step", plan_of("attack worker cue cycle > 9000 attack all"), pattern));
}

TEST(FutileFixes, AddAStepThatIsThereAlready) {
  const std::string step = "maintain gather(gold, 9)";
  const auto gathering = plan_of("hold " + step, {{step, Status::running}});
  EXPECT_FALSE(is_offered("insert alongside { maintain gather(gold, 6) }", gathering));
  EXPECT_TRUE(is_offered("insert alongside { maintain gather(gold, 12) }", gathering));
  EXPECT_TRUE(is_offered("insert alongside { maintain gather(wood, 6) }", gathering));
  EXPECT_TRUE(is_offered("insert alongside { maintain gather(gold, 6) }", plan_of("hold " + step)));
}

TEST(FutileFixes, AddWhatTheGameCannotGive) {
  const auto adds = [](const std::string& steps, const Position& position) {
    return is_offered("insert alongside { " + steps + " }", plan_of("hold", {}, position));
  };
  auto barred = Position();
  barred.state.players[0].forbidden = {type("mill")};
  barred.paint({{0, 14}, 4}, game::Ground::land);
  for (const auto* steps : {"maintain have(4, ranged) attack all with 2 ranged", "harvest wood"}) {
    EXPECT_TRUE(adds(steps, Position())) << steps;
    EXPECT_FALSE(adds(steps, barred)) << steps;
  }
  EXPECT_TRUE(adds("achieve open_path", Position().divided_by(game::Ground::forest)));
  EXPECT_FALSE(adds("achieve open_path", Position().divided_by(game::Ground::water)));
  EXPECT_FALSE(adds("maintain expand(2)", Position()));
  EXPECT_TRUE(adds("maintain expand(2)", Position().with(1, "unit-gold-mine", game::neutral_slot)));
  EXPECT_FALSE(adds("attack all", Position()));
  EXPECT_TRUE(adds("attack all", Position().with(1, "melee")));
  EXPECT_FALSE(adds("maintain have(4, melee)", Position().without("hall")));
}

}  // namespace
}  // namespace jalad::tests
