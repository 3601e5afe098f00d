#include "arena/teaching/lessons.h"

#include "behaviors/print.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

TEST(BundledCases, AreWhatTheDemonstrationsTeach) {
  const auto features = casebase::standard_features().get("standard");
  auto cases = arena::load_cases({}, rules(), *features).library();
  for (auto& behavior : cases.behaviors)
    std::erase_if(behavior.episodes, [](const auto& one) { return !one.trial_against.empty(); });
  EXPECT_TRUE(arena::learn_bundled_cases(rules(), *features, false).ends_with(to_text(cases)));
}

TEST(BundledCases, HaveTheTrialsThatTodaysAgentPlays) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "64 games are too slow under the sanitizers";
#endif
  const auto learned =
      arena::learn_bundled_cases(rules(), *casebase::standard_features().get("standard"));
  const auto file = support::bundled(arena::bundled_cases_file);
  if (!support::environment("JALAD_UPDATE").empty()) support::write_file(file, learned);
  EXPECT_EQ(support::diff(support::read_text(file), learned), "")
      << "Renew the file with: JALAD_UPDATE=1 ./dev test -R BundledCases";
}

TEST(BundledCases, AreLearnedAnewOnlyWhenADemonstrationOrTheRulesChange) {
  const support::TemporaryFolder home;
  std::filesystem::copy(support::bundled("data"), home / "data",
                        std::filesystem::copy_options::recursive);
  const auto file = home / arena::bundled_cases_file;
  support::write_file(file, support::read_text(file) + "behavior planted for win { hold }\n");
  const auto names = [&](const std::string& options = "") {
    return shell("JALAD_HOME=" + quoted(home.path()) + " " + quoted(JALAD_PROGRAM) + " cases list" +
                 options)
        .out;
  };
  EXPECT_THAT(names(), HasSubstr("planted"));
  auto modified = rules().data();
  ++modified.types.front().hit_points;
  support::write_file(home / "rules.json", support::to_json(modified).dump());
  EXPECT_THAT(names(" --rules " + quoted(home / "rules.json")),
              testing::AllOf(HasSubstr("air/win"), testing::Not(HasSubstr("planted"))));
  std::filesystem::remove(home / "data/demonstrations/air.jsonl.zst");
  EXPECT_THAT(names(),
              testing::AllOf(HasSubstr("veterans/win"), testing::Not(HasSubstr("air/win"))));
}

}  // namespace
}  // namespace jalad::tests
