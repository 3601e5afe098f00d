#include <gmock/gmock.h>

#include "support/error.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/fuzz/readers.h"
#include "tests/helpers/program.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::string times(int count, const std::string& text) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Limits, WhatUnpacksToTooMuchIsRefused) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "bomb.gz", times(257, support::gzipped(std::string(1 << 20, ' '))));
  EXPECT_THAT([&] { support::read_bytes(folder / "bomb.gz"); },
              ThrowsMessage<support::InputError>(HasSubstr("limit of 256 MiB")));
}

TEST(Limits, WhatIsTooLargeIsRefusedUnread) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "large", "{\"t\"");
  std::filesystem::resize_file(folder / "large", (1 << 30) + 1);
  EXPECT_THAT(jalad("trace " + quoted(folder / "large")).err, HasSubstr("limit of 1024 MiB"));
  EXPECT_THAT(jalad("reflexes check " + quoted(folder / "large")).err, HasSubstr("limit of 2 MiB"));
}

TEST(Limits, SmallKindsOfFileHaveSmallOnes) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "big.gz", times(240, support::gzipped(times(1 << 19, "0,"))));
  support::write_file(folder / "line.gz", support::gzipped("\n" + std::string(9 << 20, '0')));
  const auto game = quoted(support::bundled("tests/fuzz/seeds/trace/game.jsonl"));
  const std::string play = "play --map homestead --opponent idle ";
  for (const auto& [arguments, limit] :
       std::map<std::string, int>{{play + "--config", 2},
                                  {play + "--rules", 2},
                                  {play + "--reflexes", 2},
                                  {"diagnose " + game + " --patterns", 2},
                                  {"annotate " + game + " --list --labels", 2},
                                  {"experiment", 8},
                                  {"cases import --casebase " + quoted(folder / "new.db"), 64}}) {
    const auto exit = jalad(arguments + " " + quoted(folder / "big.gz"));
    EXPECT_EQ(exit.code, 2) << arguments;
    EXPECT_THAT(exit.err, HasSubstr(fmt::format("limit of {} MiB", limit))) << arguments;
  }
  EXPECT_THAT(jalad("trace " + quoted(folder / "line.gz")).err,
              HasSubstr("line.gz:2: this line is beyond the limit of 8 MiB"));
}

TEST(Limits, NestingIsRefusedBeforeTheStackRunsOut) {
  constexpr int depth = 200'000;
  for (const auto& entry : std::map<std::string, std::string>{
           {"behaviors", "behavior deep for win {" + times(depth, "sequence {")},
           {"patterns", "pattern deep \"deep\" { when " + times(depth, "(")},
           {"reflexes", times(depth, "(")},
           {"experiment", times(depth, "[") + times(depth, "]")},
           {"trace", times(depth, "{\"t\":") + "0" + times(depth, "}")},
           {"replay", "ReplayLog(" + times(depth, "{")},
           {"map", "x = " + times(depth, "{")}}) {
    EXPECT_THAT([&] { fuzz::readers().at(entry.first)(entry.second); },
                ThrowsMessage<support::InputError>(testing::ContainsRegex("nest|too deep|levels")))
        << entry.first;
  }
}

}  // namespace
}  // namespace jalad::tests
