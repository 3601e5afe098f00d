#include "arena/repair/keep_list.h"

#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct Keeping : testing::Test {
  using Kind = diagnosis::Edit::Kind;

  Keeping() {
    cases.add(parse(
        R"(behavior plan for win { achieve economy(8) train melee up to 4 as guards attack all }
      behavior other for win { hold })"));
  }
  [[nodiscard]] bool allows(const std::string& entry, Kind kind, const std::string& blamed) const {
    const arena::KeepList keep({entry}, cases);
    try {
      keep.check(
          {.fix = {.edits = {{.kind = kind, .percent = 200}}}, .behavior = "plan", .step = blamed},
          cases);
      return true;
    } catch (const support::InputError&) {
      return false;
    }
  }

  casebase::Snapshot cases{vocabulary()};
};

TEST_F(Keeping, AKeptStepIsNeitherChangedRemovedNorMovedButTheOthersAre) {
  for (const auto* entry : {"plan: train melee", "plan:guards", " plan : train  melee up to 4"}) {
    // It ran with a number that adaptation had scaled.
    for (const auto kind : {Kind::scale_count, Kind::remove_step, Kind::move_first})
      EXPECT_FALSE(allows(entry, kind, "train melee up to 8")) << entry;
    EXPECT_FALSE(allows(entry, Kind::replace_steps, "attack all"));
    EXPECT_TRUE(allows(entry, Kind::scale_count, "achieve economy(8)"));
    EXPECT_TRUE(allows(entry, Kind::move_first, "attack all"));
  }
  EXPECT_FALSE(allows("plan: achieve economy", Kind::scale_count, "achieve economy(8)"));
}

TEST_F(Keeping, AKeptBehaviorTakesNoFix) {
  EXPECT_FALSE(allows("plan", Kind::remove_step, "attack all"));
  EXPECT_TRUE(allows("other", Kind::remove_step, "attack all"));
}

TEST_F(Keeping, UnknownNamesAreRefused) {
  const auto refusal = [&](const std::string& entry) {
    return input_error([&] { arena::KeepList({entry}, cases); });
  };
  EXPECT_THAT(refusal("plann"), HasSubstr("did you mean 'plan'?"));
  EXPECT_THAT(refusal("plan: atack all"), HasSubstr("did you mean 'attack all'?"));
  EXPECT_THAT(refusal("plan: train mel"), HasSubstr("unknown step"));
  EXPECT_THAT(refusal("plan:"), HasSubstr("unknown step"));
}

}  // namespace
}  // namespace jalad::tests
