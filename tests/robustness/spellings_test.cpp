#include "support/text.h"
#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

struct Spellings : Terminal {
  const std::string idle = " --player idle --opponent idle --max-cycles 30 --json ";
  const std::string play = "$jalad play --map homestead" + idle;
};

TEST_F(Spellings, NumbersAreDecimalWithOrWithoutLeadingZeros) {
  for (const auto& [word, seed] :
       std::map<std::string, int>{{"010", 10}, {"08", 8}, {"-010", -10}, {"+09", 9}, {"000", 0}})
    EXPECT_EQ(run(play + "--slots '01, 00' --seed " + word).json()["seed"].integer(), seed) << word;
  for (const std::string word : {"0x10", "1e3", "7.5"})
    EXPECT_THAT(run(play + "--seed " + word).err, HasSubstr("not a whole number")) << word;
  EXPECT_THAT(run("$jalad trace $shown/lean-rush* --cycle 0100").out, HasSubstr("cycle 91\n"));
  EXPECT_EQ(run("$jalad tournament --map homestead --games 010" + idle).json()["games"].integer(),
            20);
  EXPECT_EQ(support::Json::parse("[010, -08, 00.5, 01e2, 0, -0]", "x").dump(),
            "[10,-8,0.5,100.0,0,0]");
}

TEST_F(Spellings, TheLastSeedOfATournamentCanBePlayed) {
  const auto last = run("$jalad tournament --map homestead --seed 1000000000 --games 2" + idle)
                        .json()["rows"]
                        .array()
                        .back();
  EXPECT_EQ(run("$" + last["command"].string() + " --json").json()["seed"].integer(),
            1'000'000'001);
}

TEST(ShellWords, AreReadBackExactlyAndAreUtf8OnOneLine) {
  for (const std::string text :
       {"", "a b", "it's", "a\nb", "-\r%s\\1'$(x)\"", "J\xFCrgen", "é\n\n"}) {
    const auto word = support::shell_word(text);
    EXPECT_EQ(shell(fmt::format("printf %s {} | od -An -v -tx1", word)).out,
              shell(fmt::format("printf '{}' | od -An -v -tx1",
                                [&] {
                                  std::string octal;
                                  for (const unsigned char c : text)
                                    octal += fmt::format("\\{:03o}", c);
                                  return octal;
                                }()))
                  .out)
        << word;
    EXPECT_EQ(support::Json::parse(support::Json(word).dump(), "x").string(), word);
    EXPECT_EQ(word.find('\n') != std::string::npos, text.ends_with('\n')) << word;
  }
}

TEST_F(Spellings, AJobIsOneLineWhateverItsFolderIsCalled) {
  const auto split = run(R"(set -e; out=$'a\ntouch stray\nb'
      echo '{"maps": ["homestead"], "opponents": ["idle"], "max_cycles": 30,
             "configurations": [{"name": "a", "player": "idle"}]}' >e.json
      $jalad experiment e.json --out "$out" --split 2 >jobs.txt; [[ $(wc -l <jobs.txt) == 2 ]]
      for job in 1 2; do sed -n ${job}p jobs.txt | sh >&2; done
      $jalad experiment e.json --out "$out" --merge --json)");
  ASSERT_EQ(split.code, 0) << split.err;
  EXPECT_EQ(split.json()["draws"].integer(), 2);
  const auto refused = run(R"($jalad experiment e.json --out $'a\n' --split 2)");
  EXPECT_THAT(refused.err, HasSubstr("ends in a line break"));
  EXPECT_EQ(refused.out, "");
}

TEST_F(Spellings, ARunWithLatin1NamesIsRepeatedAndResumed) {
  const auto first = run(R"(set -e; mine=$'f\xFCr'; mkdir $mine; mv my.db $mine/$'\xE4.db'
      for kind in smp sms; do cp $shown/../maps/homestead.$kind $mine/$'J\xFCrgen'.$kind; done
      for attempt in 1 2; do
        $jalad tournament --map $mine/$'J\xFCrgen' --casebase $mine/*.db --opponent idle \
          --max-cycles 30 --out run --json >first.json
      done; cat first.json)");
  ASSERT_EQ(first.code, 0) << first.err;
  EXPECT_THAT(support::read_text(folder / "run/results.csv"), HasSubstr("/für/Jürgen,"));
  const auto row = first.json()["rows"].array().at(0);
  for (const std::string out : {"", " --out run"}) {
    const auto again = run("$jalad experiment run/manifest.json --json" + out);
    ASSERT_EQ(again.code, 0) << again.err;
    EXPECT_EQ(again.json()["rows"].array().at(0)["state_hash"], row["state_hash"]);
  }
  EXPECT_EQ(run("$" + row["command"].string() + " --json").json()["state_hash"], row["state_hash"]);
}

TEST_F(Spellings, ATraceCanBeginWithAFrameThatHoldsNoTextAsFromPzstd) {
  const auto usual = run(R"(cp $shown/lean-rush* a.zst; $jalad trace a.zst
      (printf '\x50\x2A\x4D\x18\4\0\0\0size'; cat a.zst) >p.zst)")
                         .out;
  EXPECT_THAT(usual, HasSubstr("on last-seam"));
  EXPECT_EQ(run("$jalad trace p.zst").out, usual);
  EXPECT_EQ(run("$jalad trace <(cat p.zst)").out, usual);
}

TEST_F(Spellings, AKeyThatIsGivenTwiceGetsOneWarningAndMeansWhatItDid) {
  const auto twice = run(R"(echo '{"maps": ["homestead"], "opponents": ["idle"], "seed": 3,
      "configurations": [{"name": "a", "player": "idle"}, {"name": "b", "player": "idle"}],
      "seed": 4, "max_cycles": 30}' >e.json; $jalad experiment e.json --json 2>err; grep warning err >&2)");
  EXPECT_EQ(twice.err,
            "jalad: warning: e.json:3: the key \"seed\" is given twice; keep only the one that you "
            "mean\n");
  EXPECT_EQ(twice.json()["rows"].array().at(0)["seed"].integer(), 4);
  const auto trace =
      run(R"(sed 's/^{"t":"frame",/&"t":"frame",/' $seeds/trace/game.jsonl >t; $jalad trace t)");
  EXPECT_EQ(trace.code, 0);
  EXPECT_THAT(support::split(trace.err, '\n'),
              testing::ElementsAre(HasSubstr("t:2: the key \"t\"")));
}

}  // namespace
}  // namespace jalad::tests
