#include <fmt/core.h>
#include <gmock/gmock.h>

#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// It works on a copy, as opening a file may migrate it.
class Version1 : public testing::Test {
 protected:
  Version1() {
    std::filesystem::copy(support::bundled("tests/samples/v1"), folder.path(),
                          std::filesystem::copy_options::recursive);
  }

  Exit run(const std::string& arguments) {
    return shell(
        fmt::format("cd {} && {} {}", quoted(folder.path()), quoted(JALAD_PROGRAM), arguments));
  }

  support::TemporaryFolder folder;
};

TEST_F(Version1, ACaseBaseKeepsItsBehaviorsEpisodesAndHistory) {
  EXPECT_EQ(run("cases export --casebase cases.db").out,
            support::read_text(folder / "cases.jalad"));
  EXPECT_THAT(run("cases history archers --casebase cases.db").out, HasSubstr("+   train melee"));
  EXPECT_EQ(run("cases undo archers --casebase cases.db").code, 0);
}

TEST_F(Version1, BehaviorsAsTextAreReadWhole) {
  EXPECT_THAT(run("cases import behaviors.jalad --casebase a.db").out,
              HasSubstr("Read 4 behaviors"));
  run("cases import cases.jalad --casebase b.db");
  EXPECT_EQ(run("cases export --casebase b.db").out, support::read_text(folder / "cases.jalad"));
}

TEST_F(Version1, ADemonstrationIsLearnedAndTakesLabels) {
  EXPECT_THAT(run("annotate demonstration.jsonl.zst").out, HasSubstr("14282     90  win"));
  EXPECT_THAT(run("annotate demonstration.jsonl.zst --labels labels.txt -o new.jsonl").out,
              HasSubstr("2 orders took other labels"));
  run("learn demonstration.jsonl.zst --casebase new.db");
  EXPECT_THAT(run("cases list --casebase new.db").out, HasSubstr("demonstration/destroy-all"));
}

TEST_F(Version1, ATraceExplainsItsOrdersAndIsDiagnosedWithPatterns) {
  EXPECT_THAT(run("trace game.jsonl.zst --order 5").out,
              HasSubstr("score 0.856, relevance 1.000: demonstration/economy-4"));
  EXPECT_THAT(run("trace game.jsonl.zst").out, HasSubstr("22   5791  harvest at 4,20"));
  EXPECT_EQ(run("diagnose game.jsonl.zst --patterns patterns.jalad --casebase cases.db").code, 0);
}

TEST_F(Version1, ReflexesAreLinked) {
  EXPECT_THAT(run("reflexes check reflexes.lap").out,
              HasSubstr("1 drive, 1 competence and 1 action pattern\n"));
}

TEST_F(Version1, ACheckpointPlaysOnWithItsPast) {
  const auto resumed =
      run("resume game.checkpoint --max-cycles 9000 --trace on.jsonl --json").json();
  EXPECT_EQ(resumed["cycles"].integer(), 9001);
  EXPECT_GT(resumed["produced"]["unit-peasant"].integer(), 8);
  EXPECT_THAT(run("trace on.jsonl").out, HasSubstr("22   5791  harvest at 4,20"));
}

TEST_F(Version1, ARunsResultsAreMergedWithoutPlaying) {
  EXPECT_THAT(run("experiment run/manifest.json --out run --merge --json").out,
              HasSubstr("5b7a29b141660f90"));
}

TEST_F(Version1, WhatANewerJaladWroteIsRefusedAndLeftAlone) {
  const auto change = [&](const char* name, const std::string& from, const std::string& to) {
    auto bytes = support::read_bytes(folder / name);
    support::write_file(folder / name, bytes.replace(bytes.find(from), from.size(), to));
  };
  change("game.checkpoint", "jalad-checkpoint 1", "jalad-checkpoint 99");
  change("run/manifest.json", "\"manifest\": 1", "\"manifest\": 99");
  support::write_file(folder / "new.jsonl", "{\"t\":\"jalad-trace\",\"version\":99}\n");
  // SQLite's header has the version in bytes 60 to 63.
  auto base = support::read_bytes(folder / "cases.db");
  base[63] = 99;
  support::write_file(folder / "cases.db", base);
  for (const auto* command :
       {"resume game.checkpoint", "experiment run/manifest.json", "trace new.jsonl",
        "learn demonstration.jsonl.zst --casebase cases.db"}) {
    const auto refused = run(command);
    EXPECT_EQ(refused.code, 2) << command;
    EXPECT_THAT(refused.err, HasSubstr("newer Jalad")) << command;
  }
  EXPECT_TRUE(support::read_bytes(folder / "cases.db") == base);
}

}  // namespace
}  // namespace jalad::tests
