#include "stratagus_bridge/files/replay_reader.h"

#include <regex>

#include "support/temporary_folder.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using namespace wargus_files;
using game::Cycle;
using testing::HasSubstr;

struct ReplayReader : testing::Test {
  [[nodiscard]] Replay read(const std::string& bytes) const {
    support::write_file(folder / "game.log", bytes);
    return read_replay(folder / "game.log");
  }
  [[nodiscard]] std::string error(const std::string& bytes) const {
    return input_error([&] { static_cast<void>(read(bytes)); });
  }

  support::TemporaryFolder folder;
  LogHeader header = replay_header({"a.smp", {{{0, ""}, {1, "some-ai"}}}}, "maps/a \"b\".smp");
  std::vector<LogEntry> entries{
      {Cycle(5), "build", 3, "unit-peasant", true, {{3, 7}}, {}, "unit-farm", {}, 0xFFFF0000},
      {.cycle = Cycle(9), .action = "chat", .value = "gg ]] \\ \"é\"", .seed = 7}};
  std::string log = to_lua(header) + to_lua(entries[0]) + to_lua(entries[1]);
};

TEST_F(ReplayReader, ReadsWhatIsWrittenHoweverItWasSaved) {
  for (const auto& bytes :
       {log, support::gzipped(log), "\xEF\xBB\xBF" + log, "-- a comment\n" + log,
        std::regex_replace(log, std::regex("\n"), "\r\n")}) {
    const auto replay = read(bytes);
    EXPECT_TRUE(replay.header == header);
    EXPECT_TRUE(replay.entries == entries);
    EXPECT_FALSE(replay.cut_off);
  }
}

TEST_F(ReplayReader, ALastLineThatIsCutAnywhereIsLeftOut) {
  for (std::size_t cut = 2; cut < to_lua(entries[1]).size(); ++cut) {
    const auto replay = read(log.substr(0, log.size() - cut));
    EXPECT_TRUE(replay.cut_off) << cut;
    EXPECT_TRUE(replay.entries == std::vector{entries[0]}) << cut;
  }
}

TEST_F(ReplayReader, CodeAndDamageAreRefusedWithTheirLine) {
  const auto line = ":" + std::to_string(std::count(log.begin(), log.end(), '\n') + 1) + ":";
  for (const std::string bad :
       {"os.remove('x')", "Load({})", "Log({ GameCycle = f(), Action = 'stop', SyncRandSeed = 1 })",
        "Log({ GameCycle = -1, Action = 'stop', SyncRandSeed = 1 })",
        "Log({ GameCycle = 540001, Action = 'stop', SyncRandSeed = 1 })",
        "Log({ GameCycle = 20, SyncRandSeed = 1 })"}) {
    EXPECT_THAT(error(log + bad + "\n"), HasSubstr("game.log" + line)) << bad;
  }
  EXPECT_THAT(error("my notes"), HasSubstr("not a Wargus replay"));
}

TEST_F(ReplayReader, CyclesCountOnAfterALoad) {
  const auto replay = read(log + to_lua(entries[0]));
  EXPECT_EQ(replay.loads, std::vector{Cycle(9)});
  EXPECT_EQ(replay.entries.back().cycle, Cycle(14));
}

TEST_F(ReplayReader, ASavedGameGivesItsLogAndNothingElse) {
  const std::string before = "Load('a.sms')\nSavedGameInfo({})\nGameCycle = 70\nPlayer(0)\n\n";
  const auto replay =
      read(support::gzipped(before + log + "\nGameSettings.A = os.exit()\nLog({})\n"));
  EXPECT_TRUE(replay.entries == entries);
  EXPECT_EQ(replay.saved_at, Cycle(70));
  for (const auto* rest : {"", "ReplayLog", "xReplayLog( {} )"})
    EXPECT_THAT(error(before + rest), HasSubstr("this saved game has no log"));
  EXPECT_THAT(error("SavedGameInfo({})\n" + log), HasSubstr("this saved game has no GameCycle"));
  EXPECT_THAT(error(before + log + "Lxg({})\nGameSettings.A = 1"), HasSubstr("not Lxg"));
  EXPECT_THAT(error(before + "ReplayLog( { 1 = 2 } )"), HasSubstr("game.log:6:"));
}

TEST_F(ReplayReader, AnOlderVersionsSettingsAreTranslatedOrDropped) {
  header.engine = {2, 4, 1};
  header.settings = {{"Resource", 2}, {"MapRichness", 1}};
  const auto older = std::regex_replace(to_lua(header), std::regex("Engine"), "NoFow = true, $&");
  const auto found = read(older).header;
  EXPECT_EQ(found.engine, header.engine);
  EXPECT_EQ(found.settings, (decltype(found.settings){{"Resources", 2}}));
}

TEST(ReplayLog, OnlyTheExactFormsAreJaladsOwnLua) {
  const auto own = [](const std::string& lua) { return is_own_lua(lua_entry({}, lua, 0)); };
  EXPECT_TRUE(own(lua_to_set_seed(0xFFFFFFF0)));
  EXPECT_TRUE(own(lua_to_kill(12)));
  EXPECT_FALSE(own(lua_to_set_seed(1) + " print(1)"));
  EXPECT_FALSE(own("SavedGameInfo({SyncRandSeed = 1 + f()})"));
}

TEST(ReplayLog, AMarkIsALineThatBeginsWithGoal) {
  EXPECT_EQ(mark_in({.action = "input", .value = " Goal  have 2 farm "}), "have 2 farm");
  EXPECT_EQ(mark_in({.action = "chat", .value = "~red~<Player>~> goal army"}), "army");
  EXPECT_EQ(mark_in({.action = "chat", .value = "my goal is to win"}), std::nullopt);
}

TEST_F(ReplayReader, AWindowsPathKeepsItsBackslashes) {
  const auto windows = std::regex_replace(log, std::regex("MapPath = [^\n]*"),
                                          R"(MapPath = "maps\128x128\300.smp",)");
  EXPECT_EQ(read(windows).header.map_path, R"(maps\128x128\300.smp)");
}

}  // namespace
}  // namespace jalad::tests
