#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

TEST(Tutorial, ItsCommandsRunAndGoAsItSays) {
  const support::TemporaryFolder folder;
  const auto ran =
      shell(fmt::format("cd {} && grep '^jalad ' {} >all.sh && PATH={}:$PATH sh -e all.sh",
                        quoted(folder.path()), quoted(support::bundled("docs/tutorial.md")),
                        quoted(support::Path(JALAD_PROGRAM).parent_path())));
  ASSERT_EQ(ran.code, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("\nloss at cycle"));
  EXPECT_THAT(ran.out, HasSubstr("\n1. The enemy came with more soldiers"));
  EXPECT_THAT(ran.out, HasSubstr("fix 1: Train foot soldiers instead (mine/army-36)"));
  const auto wins = [&](std::size_t total) {
    return std::stoi(ran.out.substr(ran.out.rfind('\n', total)));
  };
  EXPECT_GT(wins(ran.out.rfind("%  in all")), wins(ran.out.find("%  in all")));
}

}  // namespace
}  // namespace jalad::tests
