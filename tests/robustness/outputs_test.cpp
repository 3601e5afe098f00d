#include <csignal>

#include "support/error.h"
#include "support/input_guard.h"
#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using Outputs = Terminal;

TEST(InputGuard, RefusesWhatWasReadUnderAnyNameAndNothingElse) {
  const support::TemporaryFolder folder;
  for (const auto* name : {"input", "older", "edited"}) support::write_file(folder / name, "old");
  std::filesystem::create_symlink(folder / "input", folder / "link");
  {
    const support::InputGuard guard;
    support::allow_rewriting(folder / "edited");
    for (const auto* name : {"input", "edited"}) support::read_text(folder / name);
    for (const auto* name : {"input", "link", "./input"})
      EXPECT_THROW(support::write_file(folder / name, "new"), support::OutputError) << name;
    EXPECT_THROW(support::replace_file(folder / "older",
                                       [&](const auto&) { support::read_text(folder / "older"); }),
                 support::OutputError);
    for (const auto* name : {"edited", "own", "own"}) {
      support::write_file(folder / name, "new");
      EXPECT_EQ(support::read_text(folder / name), "new");
    }
  }
  EXPECT_EQ(support::read_text(folder / "input"), "old");
  EXPECT_NO_THROW(support::write_file(folder / "input", "new"));
}

TEST_F(Outputs, NoneReplacesAFileThatTheCommandRead) {
  const auto mock = install_mock(scripts.path());
  run(R"(for kind in smp sms; do cp $shown/../maps/homestead.$kind m.$kind; done
      cp $shown/../{rules.json,reflexes.lap} $seeds/trace/game.jsonl .; ln -s m.sms link
      echo '-- mine' >reflexes.lua; echo '{}' >c.json; touch p.jalad
      mkdir tables run; cp game.jsonl tables/units.csv; echo '{}' >run/results.json)");
  const std::string play = "play --map m.smp --opponent idle --max-cycles 30 --casebase my.db ";
  const auto before = files();
  for (const std::string& arguments : std::vector<std::string>{
           play + "--trace m.smp", play + "--checkpoint link", play + mock + "--replay m.sms",
           play + "--reflexes reflexes.lap --trace reflexes.lap",
           play + "--reflexes reflexes.lap --checkpoint reflexes.lua",
           play + "--config c.json --trace c.json",
           "record --map m --player idle --opponent casebase:my.db -o my.db",
           "cases export --casebase my.db --rules rules.json -o rules.json",
           "annotate game.jsonl --rules rules.json -o rules.json",
           "export game.jsonl --patterns p.jalad --format sqlite -o p.jalad",
           "export tables/units.csv --format csv -o tables"}) {
    const auto exit = run("$jalad " + arguments);
    EXPECT_EQ(exit.code, 2) << arguments;
    EXPECT_THAT(exit.err, HasSubstr("another use for this file")) << arguments;
    EXPECT_EQ(files(), before) << arguments;
  }
  EXPECT_EQ(run("$jalad tournament --map m --player idle --opponent idle --max-cycles 30 --config "
                "run/results.json --out run 2>/dev/null; echo $?; cat run/results.json")
                .out,
            "2\n{}\n");
}

TEST_F(Outputs, OlderOnesStayUntilTheGameHasEnded) {
  const auto play =
      "$jalad play --map homestead --player idle --opponent idle --trace t.jsonl.zst "
      "--replay r.log --checkpoint c" +
      install_mock(scripts.path());
  const std::string older = "cksum t.jsonl.zst r.log c";
  ASSERT_EQ(run(play + "--max-cycles 30 --seed 7").code, 0);
  const auto before = run(older).out;
  // With job control, what runs in the background does not ignore Ctrl-C.
  EXPECT_EQ(run("set -m; " + play + R"(--max-cycles 999999999 &
      until [[ -s $(echo c.*.part) ]]; do kill -0 $! || exit 3; sleep 0.01; done
      kill -INT $!; wait $!)")
                .code,
            128 + SIGINT);
  EXPECT_EQ(run(older).out, before);
  EXPECT_THAT(run("$jalad trace t.*.part.zst && rm *.part*").out, HasSubstr("cut off"));

  const auto failed = run(fmt::format(R"({} --max-cycles 999999999 &
      until [[ -s $(echo c.*.part) ]]; do kill -0 $! || exit 4; sleep 0.01; done
      kill -KILL $(cat {}); wait $!)",
                                      play, quoted(scripts / "pid")));
  EXPECT_EQ(failed.code, 3);
  EXPECT_THAT(failed.err, HasSubstr("what was played is in t.jsonl.zst."));
  EXPECT_EQ(run(older).out, before);

  EXPECT_EQ(run("rm *.part*; " + play + "--max-cycles 30 --seed 8 >&2; ls").out,
            "c\nmy.db\nr.log\nt.jsonl.zst\n");
  EXPECT_THAT(run("$jalad trace t.jsonl.zst").out, HasSubstr("seed 8"));
}

TEST_F(Outputs, OfTwoGamesThatBrokeOffTheLaterHasTheNameAndTheEarlierIsKept) {
  for (const auto* fault : {"crash", "lua-error"})
    run("$jalad play --player idle --trace t" + game + install_mock(scripts.path(), fault));
  EXPECT_THAT(run("tail -1 t").out, HasSubstr("bad variable"));
  EXPECT_THAT(run("tail -1 t.*.part").out, HasSubstr("out of cheese"));
}

TEST_F(Outputs, AnExportWithoutRoomNamesItsOwnFileAndKeepsTheOlderTables) {
  const std::string command = "$jalad export $shown/lean-rush* -o out --format ";
  ASSERT_EQ(run(command + "csv").code, 0);
  const auto before = files();
  const auto full = run("trap '' XFSZ; ulimit -f 1; " + command + "csv");
  EXPECT_EQ(full.code, 2);
  EXPECT_THAT(full.err, testing::ContainsRegex("^jalad: out/[a-z]+.csv: cannot write it: "));
  EXPECT_EQ(files(), before);
  EXPECT_EQ(run("rm -r out; ln -s /dev/full out; " + command + "perfetto").err,
            "jalad: out: cannot write it: No space left on device\n");
}

TEST_F(Outputs, TwoCopiesOfALearningRunStoreEachEpisodeOnce) {
  // Both have begun before either can play, as the lock is taken.
  const auto both = run(R"(set -e; cp my.db alone.db
      learn() { $jalad tournament --map forest-wall --opponent idle --learn --max-cycles 3000 "$@"; }
      learn --casebase alone.db --out alone
      mkdir run; exec 9>run/learning.lock; flock 9
      for i in 1 2; do learn --casebase my.db --out run 2>$i.txt 9>&- & copies+=($!); done
      until grep -qs waiting 1.txt && grep -qs waiting 2.txt; do kill -0 "${copies[@]}"; sleep 0.01; done
      flock -u 9
      for copy in "${copies[@]}"; do wait $copy; done)");
  ASSERT_EQ(both.code, 0) << both.err;
  EXPECT_THAT(both.out, HasSubstr("The games gave"));
  EXPECT_EQ(cases(), run("$jalad cases export --casebase alone.db").out);
}

}  // namespace
}  // namespace jalad::tests
