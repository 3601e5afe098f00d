#include <gmock/gmock.h>

#include <csignal>

#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct Faults : Terminal {
  /// As on a full disk, every write beyond a file's first KiB fails.
  Exit run_without_room(const std::string& arguments) {
    return run("trap '' XFSZ; ulimit -f 1; $jalad " + arguments + " >/dev/null");
  }
};

TEST_F(Faults, LearningThatIsKilledKeepsWhatWasStoredAndCanBeRepeated) {
  const auto before = cases();
  run("cp my.db whole.db; $jalad learn $shown --casebase whole.db");
  // The journal is there only while a transaction is open.
  const auto killed = run(R"($jalad learn $shown --casebase my.db &
    while [[ ! -e my.db-journal ]] && kill -0 $!; do :; done; kill -9 $!; wait $!)");
  ASSERT_EQ(killed.code, 128 + SIGKILL);
  for (const auto* name : {"lean-rush/win", "lean-rush/economy-4"})
    EXPECT_THAT(cases(), HasSubstr(fmt::format("behavior {} for", name)));
  EXPECT_GE(cases().size(), before.size());
  EXPECT_EQ(run("$jalad learn $shown --casebase my.db").code, 0);
  EXPECT_EQ(cases(), run("$jalad cases export --casebase whole.db").out);
}

TEST_F(Faults, TwoWritersBothGetTheirCasesIn) {
  const auto both = run(R"(set -e
    for i in 1 2 3 4 5 6; do
      echo "behavior mine-$i for army($i) { train melee up to $i }" >$i.jalad
      $jalad cases import $i.jalad --casebase new.db & writers+=($!)
    done
    $jalad learn $shown/air* --casebase new.db
    for writer in "${writers[@]}"; do wait $writer; done
    $jalad cases export --casebase new.db | grep -cE '^behavior (mine-|air/win)' >&2)");
  EXPECT_EQ(both.code, 0);
  EXPECT_EQ(both.err, "7\n");
}

TEST_F(Faults, AFullDiskIsNamedAndChangesNoFile) {
  ASSERT_EQ(run("$jalad play" + game +
                "--max-cycles 3000 --trace t.jsonl --checkpoint c;"
                "for old in old.jalad old.db old.json old.jsonl; do echo precious >$old; done")
                .code,
            0);
  const auto before = files();
  for (const std::string& command : std::vector<std::string>{
           "learn $shown/air* --casebase my.db", "cases export --casebase my.db -o old.jalad",
           "play" + game + "--max-cycles 1500 --checkpoint c",
           "export t.jsonl --format sqlite -o old.db",
           "export t.jsonl --format perfetto -o old.json",
           "annotate $shown/air* --auto -o old.jsonl"}) {
    const auto full = run_without_room(command);
    EXPECT_EQ(full.code, 2) << command;
    EXPECT_THAT(full.err, testing::ContainsRegex("cannot (write|use)")) << command;
    EXPECT_EQ(files(), before) << command;
  }
}

TEST_F(Faults, ADraftThatAKillLeftIsNotTakenForAGame) {
  EXPECT_EQ(run("mkdir games; cp $seeds/trace/game.jsonl games; cp games/game.jsonl "
                "games/game.jsonl.7.part.jsonl;"
                "$jalad diagnose games --json")
                .json()["games"]
                .array()
                .size(),
            1U);
}

TEST_F(Faults, ADataSetThatCannotBeWrittenStopsTheExportOfAFolder) {
  ASSERT_EQ(run("mkdir games; cp $seeds/trace/demonstration.jsonl games/a.jsonl; $jalad export "
                "games --format sqlite -o all.db; cp $seeds/trace/game.jsonl games/b.jsonl")
                .code,
            0);
  EXPECT_EQ(run_without_room("export games --format sqlite -o all.db").code, 2);
}

TEST_F(Faults, ALearningRunAgainstItsOwnCasesIsResumed) {
  const std::string command =
      "$jalad tournament --map forest-wall --opponent jalad --casebase my.db --learn --max-cycles "
      "4000 --out run";
  const auto before = cases();
  ASSERT_EQ(run(command).code, 0);
  ASSERT_NE(cases(), before);
  EXPECT_EQ(run(command).err, "");
}

TEST_F(Faults, ATraceThatCannotEvenBeBegunLeavesTheOldOne) {
  run("echo precious >t.jsonl");
  EXPECT_EQ(run("trap '' XFSZ; ulimit -f 0; $jalad play" + game + "--trace t.jsonl").code, 2);
  EXPECT_EQ(support::read_text(folder / "t.jsonl"), "precious\n");
}

TEST_F(Faults, CtrlCEndsEachLongCommandAndLosesNothing) {
  const auto before = cases();
  for (const std::string& command : std::vector<std::string>{

           "tournament --casebase my.db --games 9999 --out run" + game,
           "league --player soldier-rush horde --map homestead --games 9999",
           "improve --casebase my.db --map long-march --opponent horde --budget-games 99999",
           "battles --games 99999", "bench --repeats 999"}) {
    // After 20 seconds more it would be killed, with another status.
    EXPECT_EQ(run("timeout --preserve-status -s INT -k 20 2 $jalad " + command).code, 128 + SIGINT)
        << command;
  }
  EXPECT_EQ(cases(), before);
}

TEST_F(Faults, CtrlCInAGameLeavesATraceThatReadsAndACheckpointThatPlaysOn) {
  // With job control, what runs in the background does not ignore Ctrl-C.
  ASSERT_EQ(run(R"(set -m
      $jalad play --map long-march --player idle --opponent idle --max-cycles 999999999 \
        --trace t.jsonl.zst --checkpoint c &
      until [[ -s t.jsonl.zst && -s c ]] && (($($jalad resume c --max-cycles 1 | awk '{print $4; exit}') > 1)); do
        kill -0 $! || exit 3
      done
      kill -INT $!; wait $!)")
                .code,
            128 + SIGINT);
  EXPECT_THAT(run("$jalad trace t.jsonl.zst").out, HasSubstr("idle on long-march"));
  const auto saved = run("$jalad resume c --max-cycles 1 --json").json()["cycles"].integer();
  EXPECT_GT(saved, 9000);
  EXPECT_EQ(run(fmt::format("$jalad resume c --max-cycles {} --json", saved + 300))
                .json()["cycles"]
                .integer(),
            saved + 300);
}

TEST_F(Faults, TheIdeEndsInOrderIfItIsStoppedAsItPrintsItsAddress) {
  if (!exists(support::bundled("ide/web/dist"))) GTEST_SKIP() << "the IDE's pages are not built";
  for (const auto* signal : {"INT", "TERM", "HUP"}) {
    // A full pipe holds it at the printing. It has several threads once it serves.
    const auto ended = run(fmt::format(R"(set -m; rm -f out; mkfifo out; exec 3<>out
      dd if=/dev/zero of=out bs=4096 oflag=nonblock 2>/dev/null
      $jalad ide --workspace w --port 0 >out &
      until threads=(/proc/$!/task/*); ((${{#threads[@]}} > 4)); do kill -0 $! || exit 3; done
      kill -{} $!; exec 4<out 3>&-; tr -d '\0' <&4; wait $!)",
                                       signal));
    EXPECT_EQ(ended.code, 0) << signal << ended.err;
    EXPECT_THAT(ended.out, HasSubstr("Open http://127.0.0.1:")) << signal;
  }
}

TEST_F(Faults, TheEngineEndsWithJaladHoweverThatEnds) {
  const auto mock = install_mock(folder.path());
  for (const auto* signal : {"INT", "TERM", "KILL"}) {
    // With job control, what runs in the background does not ignore Ctrl-C.
    const auto ended = run(fmt::format(R"(set -m; rm -f pid t.jsonl
      $jalad play --map homestead --player idle --opponent idle --max-cycles 999999999 --trace t.jsonl {} &
      until [[ -s t.jsonl ]]; do kill -0 $! || exit 3; sleep 0.05; done
      alive() {{ grep -qs '^State:.[RSD]' /proc/$(cat pid)/status; }}
      alive || exit 4
      kill -{} $!; wait $!
      for _ in {{1..100}}; do alive || exit 0; sleep 0.1; done; exit 5)",
                                       mock, signal));
    EXPECT_EQ(ended.code, 0) << signal << ended.err;
    EXPECT_EQ(run("$jalad trace t.jsonl").code, 0) << signal;
  }
}

TEST_F(Faults, ADataFolderWhosePreparationWasCutShortIsNotPlayed) {
  const auto mock = install_mock(folder.path());
  run("touch $(dirname $(find . -name graphics))/unfinished");
  EXPECT_THAT(run("$jalad play --player idle" + game + mock).err,
              HasSubstr("was interrupted; run it again"));
}

}  // namespace
}  // namespace jalad::tests
