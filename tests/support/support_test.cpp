#include "planexec/agent/config.h"
#include "support/counted.h"
#include "support/fields.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace std::string_literals;
using support::Json;
using testing::HasSubstr;

TEST(Text, OnlyOneOfAThingIsSingular) {
  EXPECT_EQ(support::counted(0, "game"), "0 games");
  EXPECT_EQ(support::counted(1, "game"), "1 game");
  EXPECT_EQ(support::counted(21, "order", 3), " 21 orders");
}

TEST(Text, IsTheSameHoweverItWasSaved) {
  for (const auto& saved : {"a\né\n"s,
                            "\xEF\xBB\xBF"
                            "a\r\né\r\n"s,
                            "a\ré\r"s,
                            "\xFF\xFE"
                            "a\0\n\0\xE9\0\n\0"s,
                            "\xFE\xFF\0a\0\n\0\xE9\0\n"s}) {
    EXPECT_EQ(support::normalize_text(saved), "a\né\n");
  }
}

TEST(Text, KeepsWhatItCanOfBytesThatAreNotQuiteUnicode) {
  EXPECT_EQ(support::normalize_text("J\xFCrgen"), "J\xFCrgen");
  EXPECT_EQ(support::normalize_text("\xEF\xBB\xBFJ\xFCrgen"), "J\xFCrgen");
  EXPECT_EQ(support::normalize_text("\xFF\xFE\x3D\xD8\x00\xDEx\0\n"s), "\U0001F600x");
  EXPECT_EQ(support::normalize_text("\xFF\xFEx\0\x3D\xD8y\0"s), "x\uFFFDy");
  EXPECT_EQ(support::normalize_text("\xFF\xFE"), "");
}

TEST(Files, ScratchFoldersOfKilledRunsAreRemovedAndNoOthers) {
  const support::TemporaryFolder folder;
  const auto run = shell(
      fmt::format("cd {} && mkdir -p jalad-scratch-killed/logs jalad-scratch-in-use jalad-mine && "
                  "touch -d '1 hour ago' jalad-* && mkdir jalad-scratch-young && "
                  "TMPDIR=$PWD flock jalad-scratch-in-use {} play --map homestead --player idle "
                  "--opponent idle --max-cycles 30 {} >&2; ls -d jalad-*",
                  quoted(folder.path()), quoted(JALAD_PROGRAM), install_mock(folder.path())));
  EXPECT_EQ(run.out, "jalad-mine\njalad-scratch-in-use\njalad-scratch-young\n") << run.err;
}

TEST(Files, GzipIsReadAndItsDamageNamed) {
  const support::TemporaryFolder folder;
  shell("cd " + quoted(folder.path()) + " && seq 1000 | gzip >a.gz && head -c 100 a.gz >cut.gz");
  EXPECT_THAT(support::read_text(folder / "a.gz"), testing::EndsWith("999\n1000\n"));
  EXPECT_THAT(input_error([&] { support::read_text(folder / "cut.gz"); }), HasSubstr("damaged"));
}

TEST(Files, AFailedWriteLeavesNothingBehind) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "taken/file", "x");
  EXPECT_THAT(input_error([&] { support::write_file(folder / "taken", "y"); }),
              HasSubstr("cannot write"));
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(Json, IsWrittenAsUtf8WhateverItIsGiven) {
  EXPECT_EQ(support::Json("J\xFCrgen, J\u00FCrgen \u4E16\xE4").dump(),
            "\"J\u00FCrgen, J\u00FCrgen \u4E16\u00E4\"");
}

TEST(Json, ErrorsGiveLineAndColumn) {
  EXPECT_THAT(input_error([] { Json::parse("{\n  \"a\": tru }", "f"); }),
              testing::StartsWith("f:2:11: not JSON"));
  EXPECT_THAT(
      input_error([] { Json::parse(std::string(9999, '[') + std::string(9999, ']'), "f"); }),
      HasSubstr("nested deeper"));
}

TEST(Json, IsRefusedWhereItGetsTooDeepOrGoesOnAfterAZeroByte) {
  EXPECT_EQ(input_error([] { Json::parse(std::string(99, '['), "x"); }),
            "x:1:65: nested deeper than 64 levels");
  EXPECT_THAT(input_error([] { Json::parse("{}\0{}"s, "x"); }), HasSubstr("x:1:3: not JSON"));
  const auto* text = R"({"a":[1,-2,{},[],9223372036854775807],"b":{"c":null,"d":0.5}})";
  EXPECT_EQ(Json::parse(text, "x").dump(), text);
}

TEST(Json, ReadsNumbersExactlyOrRefusesThem) {
  EXPECT_EQ(Json::parse("0e133", "x").number(), 0);
  EXPECT_EQ(Json::parse("-0.1234567890123456789", "x").number(), -0.1234567890123456789);
  EXPECT_EQ(Json::parse("18446744073709551616", "x").number(), 0x1p64);
  for (const char* text : {"1e-400", "99e308"})
    EXPECT_THAT(input_error([&] { Json::parse(text, "x"); }), HasSubstr("out of range")) << text;
}

TEST(Config, KeepsWhatTheFileLeavesOutAndRefusesWhatItCannotMean) {
  const support::TemporaryFolder folder;
  agent::Config config;
  const auto read = [&](const char* text) {
    support::write_file(folder / "c.json", text);
    return input_error([&] { config.read(folder / "c.json"); });
  };
  EXPECT_EQ(read(R"(/* mine */ {"retrieval": {"episodes": 3.0},})"), "no error");
  EXPECT_EQ(config.planner.retrieval.episodes, 3);
  EXPECT_EQ(config.planner.retrieval.goal_weight, 0.75);
  EXPECT_THAT(read(R"({"retrieval": {"episode": 3}})"), HasSubstr("did you mean 'episodes'"));
  EXPECT_THAT(read(R"({"tactics": {"gather": 1}})"), HasSubstr("expected true or false"));
  EXPECT_THAT(read(R"({"retrieval": {"goal_weight": 1.5}})"), HasSubstr("from 0 to 1"));
}

TEST(Text, ADiffOfLongTextsShowsTheChangeWithALineAroundIt) {
  std::string same;
  for (int line = 0; line < 200'000; ++line) same += "same\n";
  EXPECT_EQ(support::diff(same + "old\n" + same, same + "new\n" + same),
            "  same\n- old\n+ new\n  same\n");
  EXPECT_EQ(support::diff("a\n", "a\na\n"), "  a\n+ a\n");
}

}  // namespace
}  // namespace jalad::tests
