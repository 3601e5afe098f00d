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

TEST(WorkedExample, ItsCommandsPrintWhatItShows) {
  const support::TemporaryFolder folder;
  const auto page = support::bundled("docs/worked-example.md");
  const auto ran =
      shell(fmt::format("cd {} && mkdir build && ln -s {} build && ln -s {} . && grep "
                        "'^build/jalad ' {} >all.sh && sh -e all.sh",
                        quoted(folder.path()), quoted(JALAD_PROGRAM),
                        quoted(support::bundled("examples")), quoted(page)));
  ASSERT_EQ(ran.code, 0) << ran.err;
  const auto text = support::read_text(page);
  const std::string fence = "```text\n";
  int blocks = 0;
  for (auto at = text.find(fence); at != std::string::npos; at = text.find(fence, at), ++blocks) {
    at += fence.size();
    EXPECT_THAT(ran.out, HasSubstr(text.substr(at, text.find("```", at) - at)));
  }
  EXPECT_EQ(blocks, 3);
  EXPECT_THAT(ran.out.substr(ran.out.rfind(" at cycle ") - 3), testing::StartsWith("win"));
}

}  // namespace
}  // namespace jalad::tests
