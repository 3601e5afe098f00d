#include "tests/helpers/terminal.h"

namespace jalad::tests {
namespace {

struct SavedFiles : Terminal {
  /// `command` reads "$file", and must print the same however `sample` is saved under that name.
  void expect_same(const std::string& sample, const std::string& extension,
                   const std::string& command) {
    const auto result = [&](const std::string& name, const std::string& filter) {
      return run(fmt::format(R"(set -e; mkdir -p "Mes données"; rm -f */*; file="Mes données/{}"
        save() {{ {}; }}; save <{} >"$file"; {})",
                             name, filter, sample, command));
    };
    const auto plain = result("été 1." + extension, "cat");
    ASSERT_EQ(plain.code, 0) << plain.err;
    ASSERT_GT(plain.out.size(), 40U);
    for (const char* filter :
         {R"(printf '\xef\xbb\xbf'; cat)", R"(sed 's/$/\r/')", R"(sed 's/$/\r/' | iconv -t UTF-16)",
          R"(printf '\xfe\xff'; iconv -t UTF-16BE)", "echo; sed G", R"(sed 's/^ */\t/; s/$/\t/')",
          "gzip"})
      EXPECT_EQ(result("été 1." + extension, filter).out, plain.out) << filter;
    auto upper = extension;
    for (char& letter : upper) letter += 'A' - 'a';
    EXPECT_EQ(result("été 1." + upper, "cat").out, plain.out);
  }
};

TEST_F(SavedFiles, Behaviors) {
  expect_same(
      "$seeds/behaviors/manual.jalad", "jalad",
      R"(rm -f new.db; $jalad cases import "$file" --casebase new.db; $jalad cases show --casebase new.db | grep .)");
}

TEST_F(SavedFiles, Patterns) {
  run(R"(printf 'pattern rich "Is rich" {\n  when stock(gold) > 0\n}\n' >rich)");
  expect_same("rich", "jalad",
              R"($jalad diagnose $seeds/trace/game.jsonl --patterns "$file" | grep -A1 'Is rich')");
}

TEST_F(SavedFiles, Labels) {
  expect_same("$seeds/labels/range.txt", "txt",
              R"($jalad annotate $seeds/trace/demonstration.jsonl --labels "$file" --list)");
}

TEST_F(SavedFiles, Plans) {
  expect_same("$seeds/reflexes/nested.lap", "lap", R"($jalad reflexes show "$file")");
}

TEST_F(SavedFiles, Traces) {
  expect_same(
      "$seeds/trace/demonstration.jsonl", "jsonl",
      R"(rm -f new.db; $jalad learn Mes* --casebase new.db >&2; $jalad cases show --casebase new.db)");
}

TEST_F(SavedFiles, Maps) {
  expect_same(
      "$shown/../maps/homestead.sms", "sms",
      R"(save <$shown/../maps/homestead.smp >"${file%?}p"; $jalad play --map "${file%.*}" --player horde --opponent idle --max-cycles 300)");
}

TEST_F(SavedFiles, AGzippedTraceThatIsEditedStaysGzipped) {
  EXPECT_EQ(
      run("set -e; gzip <$seeds/trace/demonstration.jsonl >t.jsonl.gz; $jalad annotate t.jsonl.gz "
          "--auto -o t.jsonl.gz >&2; zcat t.jsonl.gz | grep -c '\"annotated\":true'")
          .out,
      "1\n");
}

TEST_F(SavedFiles, AFileThatIsReplacedKeepsItsLinksAndPermissions) {
  EXPECT_EQ(run("touch real; chmod 600 real; ln -s real link; $jalad reflexes show -o link >&2; "
                "stat -c '%a' real; head -c1 real; readlink link")
                .out,
            "600\n(real\n");
}

TEST_F(SavedFiles, AnEditedCopyOfABundledMapIsTheOneThatItsPathNames) {
  run("for part in smp sms; do cp $shown/../maps/forest-wall.$part homestead.$part; done");
  EXPECT_THAT(run("$jalad map homestead.smp").out, testing::HasSubstr("32 by 32"));
  EXPECT_THAT(run("$jalad map ./homestead").out, testing::HasSubstr("32 by 32"));
  EXPECT_THAT(run("$jalad map homestead").out, testing::HasSubstr("48 by 48"));
}

TEST_F(SavedFiles, TheLuaBesideAPlanIsFoundInUpperCase) {
  support::write_file(folder / "MINE.LAP", "((SDC r (drives ((d own-act)))))");
  support::write_file(folder / "MINE.LUA", "function acts.own_act() end");
  EXPECT_EQ(run("$jalad reflexes check MINE.LAP").err, "");
}

}  // namespace
}  // namespace jalad::tests
