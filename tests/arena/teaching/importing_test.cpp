#include "arena/teaching/importing.h"

#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/files/sync_random.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using game::Cycle;
using testing::HasSubstr;
using wargus_files::LogEntry;

traces::Trace read(const support::Path& file) {
  auto words = vocabulary();
  return traces::read_trace(file, words);
}

/// With the mock, which draws one random number a cycle.
struct Importing : testing::Test {
  Importing() { mock.erase(0, mock.find("--stratagus") - 1); }

  static LogEntry at(int cycle, LogEntry entry) {
    entry.cycle = Cycle(cycle);
    entry.seed = stratagus_bridge::initial_seed;
    while (--cycle > 0) entry.seed = stratagus_bridge::next_seed(entry.seed);
    return entry;
  }
  static LogEntry move(int unit, const char* type) {
    return {.action = "move", .unit = unit, .unit_type = type, .tile = {{2, 6}}};
  }
  void write(const std::string& name, const std::vector<LogEntry>& entries) const {
    const auto map = wargus_files::find_map("homestead", {});
    auto log = to_lua(wargus_files::replay_header({map, {{{0, ""}, {1, ""}}}}, map));
    for (const auto& entry : entries) log += to_lua(entry);
    support::write_file(folder / "logs" / name,
                        name.ends_with(".gz") ? support::gzipped(log) : log);
  }
  [[nodiscard]] Exit import(const std::vector<LogEntry>& entries,
                            const std::string& options = "") const {
    write("game.log", entries);
    return jalad("import --json " + quoted(folder / "logs/game.log") + " -o " + quoted(out) + mock +
                 options);
  }

  support::TemporaryFolder folder;
  support::Path out = folder / "game.jsonl";
  std::string mock = install_mock(folder.path());
  LogEntry chop{.action = "resource-loc", .unit = 0, .unit_type = "unit-peasant", .tile = {{0, 1}}};
  LogEntry train{
      .action = "train", .unit = 1, .unit_type = "unit-town-hall", .value = "unit-peasant"};
};

TEST_F(Importing, OrdersGetTheirStatesAndAnUndecidedGameIsAbandoned) {
  const auto json =
      import({at(20, move(0, "unit-peasant")), at(22, {.action = "input", .value = "goal army"}),
              at(40, move(2, "unit-peon"))})
          .json();
  EXPECT_EQ(json["orders"].integer(), 1);
  EXPECT_EQ(json["result"].string(), "draw");
  const auto trace = read(out);
  EXPECT_EQ(trace.ending->abandoned, true);
  EXPECT_EQ(trace.frames.at(2).state.cycle, Cycle(20));
  EXPECT_EQ(trace.frames[2].state.units[0].tile, (game::Tile{1, 1}));
  EXPECT_EQ(traces::accepted_orders(trace.frames[2].events).at(0).kind, game::OrderKind::move);
  EXPECT_EQ(trace.frames.at(3).state.units[0].tile, (game::Tile{2, 6}));
  EXPECT_TRUE(trace.frames[3].events == traces::Events{traces::Mark{"army"}});
}

TEST_F(Importing, EitherPlayerCanBeLearnedFrom) {
  const std::vector entries{at(20, move(2, "unit-peon")), at(40, move(2, "unit-peon"))};
  EXPECT_EQ(import(entries, "--slot 1").json()["orders"].integer(), 2);
  EXPECT_EQ(read(out).header.slot(), 1);
  EXPECT_THAT(import(entries, "--slot 4").err, HasSubstr("nobody played in slot 4"));
}

TEST_F(Importing, ALogThatGoesOutOfStepIsReenactedUnlessItMustBeExact) {
  auto late = at(50, chop);
  late.cycle = Cycle(51);
  auto stranger = at(51, move(0, "unit-knight"));
  for (const auto& bad : {late, stranger, at(51, move(7, "unit-peasant"))}) {
    // Even when it comes after the part that is wanted.
    const auto exit = import({at(20, chop), bad}, "--max-cycles 30 --exact");
    EXPECT_EQ(exit.code, 2);
    EXPECT_THAT(exit.err, HasSubstr("out of step at cycle 51"));
    EXPECT_FALSE(std::filesystem::exists(out));
  }
  const auto json = import({at(20, chop), stranger, at(60, train)}).json();
  EXPECT_FALSE(json["exact"].boolean());
  EXPECT_EQ(json["orders"].integer(), 3);
  EXPECT_EQ(json["ran"].integer(), 2);
  EXPECT_EQ(read(out).header.exact, false);
  EXPECT_THAT(read(out).header.note.value(), HasSubstr("out of step at cycle 51"));
}

TEST_F(Importing, AGameIsNotCutOffAtTheUsualLength) {
  const auto json = import({at(20, chop), at(110'000, train)}).json();
  EXPECT_EQ(json["orders"].integer(), 2);
  EXPECT_GT(json["cycles"].integer(), 110'000);
}

TEST_F(Importing, LuaInALogIsNeverRun) {
  const auto lua = "-io.open(" + wargus_files::lua_string((folder / "ran").string()) + ", 'w')";
  const auto json = import({at(10, {.action = "input", .value = lua}), at(20, chop)}).json();
  EXPECT_EQ(json["orders"].integer(), 1);
  EXPECT_THAT(json["reason"].string(), HasSubstr("cheat typed at cycle 10"));
  EXPECT_FALSE(std::filesystem::exists(folder / "ran"));
}

TEST_F(Importing, LearningAFolderSkipsCopiesAndGoesOnPastBadLogs) {
  const std::vector entries{at(20, train), at(40, move(0, "unit-peasant")), at(1000, train)};
  write("a.log", {at(20, move(7, "unit-knight"))});
  write("b.log", entries);
  write("c.log.gz", entries);
  support::write_file(folder / "logs/d.log", "my notes");
  const auto base = " --casebase " + quoted(folder / "c.db");
  const auto json = jalad("learn --json " + quoted(folder / "logs") + base + mock).json();
  const auto& files = json["files"].array();
  EXPECT_THAT(files.at(0)["error"].string(), HasSubstr("none of its orders"));
  EXPECT_GT(files.at(1)["behaviors"].integer(), 0);
  EXPECT_EQ(files[1]["unused_orders"]["serving no goal"].integer(), 1);
  EXPECT_TRUE(files.at(2)["duplicate"].boolean());
  EXPECT_THAT(files.at(3)["error"].string(), HasSubstr("not a Wargus replay"));

  const auto check = jalad("cases check --json" + base).json();
  EXPECT_FALSE(check["whole_game"].boolean());
  EXPECT_THAT(check["shortcomings"].dump(), HasSubstr("trains no soldiers"));
  EXPECT_THAT(check["offered"].dump(), HasSubstr("soldier-rush/win"));
  jalad("cases check --fill" + base);
  EXPECT_TRUE(jalad("cases check --json" + base).json()["ok"].boolean());
  EXPECT_EQ(jalad("play --json --map two-fords --opponent idle" + base).json()["result"].string(),
            "win");
}

TEST_F(Importing, CheckFindsAnInstalledWargusAndItsLogs) {
  std::filesystem::create_directories(folder / ".stratagus");
  std::filesystem::rename(folder / "data", folder / ".stratagus/data.Wargus");
  support::write_file(folder / ".stratagus/wc2/logs/log_of_stratagus_0.log", "");
  const auto run = "env -u JALAD_STRATAGUS -u JALAD_WARGUS_DATA HOME=" + quoted(folder.path()) +
                   " PATH=" + quoted(folder.path()) + " " + quoted(JALAD_PROGRAM);
  EXPECT_EQ(shell(run + " wargus check --json").json()["logs"].integer(), 1);
  EXPECT_EQ(
      shell(run + " play --json --engine stratagus --map homestead --opponent idle --max-cycles 9")
          .json()["engine"]
          .string(),
      "Stratagus mock");
}

struct RealImport : RealEngineTest {
  support::TemporaryFolder folder;
};

TEST_F(RealImport, JaladsOwnReplayGivesTheSameGame) {
  const auto log = quoted(folder / "game.log");
  const auto played =
      jalad("play --json --engine stratagus --map two-fords --opponent wc2-land-attack --replay " +
            log)
          .json();
  const auto imported = jalad("import --json " + log + " -o " + quoted(folder / "t.jsonl")).json();
  EXPECT_EQ(imported["result"], played["result"]);
  EXPECT_EQ(imported["produced"], played["produced"]);
  const auto other =
      jalad("import --json --slot 1 " + log + " -o " + quoted(folder / "t.jsonl")).json();
  EXPECT_TRUE(other["inferred"].boolean());
  EXPECT_GT(other["orders"].integer(), 20);
}

TEST_F(RealImport, WatchingAStockAiTeachesAWholeGame) {
  const auto trace = quoted(folder / "t.jsonl.zst");
  jalad("record --engine stratagus --map two-fords --player wc2-land-attack --opponent idle -o " +
        trace);
  EXPECT_TRUE(jalad("learn --json " + trace + " --casebase " + quoted(folder / "c.db"))
                  .json()["whole_game"]
                  .boolean());
}

TEST_F(RealImport, AGameThatWasSavedLoadedAndWonTeachesAPlanThatWins) {
  const auto scripts = support::bundled("tests/cli/saved_game");
  ASSERT_EQ(
      shell("timeout 400 xvfb-run -a " + quoted(scripts / "play.sh") + " " + quoted(folder.path()))
          .code,
      0);
  EXPECT_FALSE(
      arena::import_replay(folder / "wc2/save/game.sav.gz", installation, rules()).inexact);
  const auto saved = folder / "wc2/save/won.sav.gz";
  const auto imported = arena::import_replay(saved, installation, rules());
  EXPECT_TRUE(imported.inexact);
  EXPECT_EQ(imported.ran, imported.orders);
  EXPECT_EQ(imported.trace.ending->result, game::Result::win);
  const auto base = " --casebase " + quoted(folder / "c.db");
  jalad("learn " + quoted(saved) + base);
  EXPECT_EQ(jalad("play --json --engine stratagus --opponent idle --map " +
                  quoted(scripts / "camp.smp") + base)
                .json()["result"]
                .string(),
            "win");
}

TEST_F(RealImport, AGameWithoutFogIsExactAlthoughItsHeaderHasFog) {
  const auto log = folder / "game.log";
  const auto played = jalad(
                          "play --json --engine stratagus --map ridge-gap --opponent idle "
                          "--replay " +
                          quoted(log))
                          .json();
  const auto text = support::read_text(log);
  support::write_file(log, std::string(text).replace(text.find("Flags = 13"), 10, "Flags = 12"));
  const auto imported = arena::import_replay(log, installation, rules());
  EXPECT_FALSE(imported.inexact);
  EXPECT_EQ(support::name_of(imported.trace.ending->result.value()), played["result"].string());
}

TEST_F(RealImport, AlliesAreInTheTraceAndWhoeverQuitsLoses) {
  const MapFolder maps;
  const auto map = maps.write(R"(CreateUnit("unit-town-hall", 0, {2, 2})
    CreateUnit("unit-town-hall", 1, {12, 12}) CreateUnit("unit-town-hall", 2, {22, 22}))");
  auto header = wargus_files::replay_header({map, {{{0, ""}, {1, ""}}}}, map);
  header.players[2].type = wargus_files::SlotType::person;
  for (const int slot : {0, 1, 2}) header.players[slot].team = slot < 2 ? 1 : 2;
  support::write_file(folder / "game.log",
                      to_lua(header) + to_lua(LogEntry{.cycle = Cycle(300),
                                                       .action = "quit",
                                                       .tile = {{2, -1}},
                                                       .seed = stratagus_bridge::initial_seed}));
  const auto trace = arena::import_replay(folder / "game.log", installation, rules()).trace;
  EXPECT_EQ(trace.ending->result, game::Result::win);
  EXPECT_EQ(trace.ending->cycles, Cycle(300));
  EXPECT_EQ(trace.header.players.at(1).slot, 2);
  EXPECT_EQ(trace.header.players.at(2).ally, true);
  EXPECT_EQ(game::View(trace.frames.at(1).state, rules(), 0).enemies().size(), 1);
  EXPECT_EQ(
      arena::import_replay(folder / "game.log", installation, rules(), {2}).trace.ending->result,
      game::Result::loss);
}

struct RealSharedReplays : RealEngineTest {
  void SetUp() override {
    RealEngineTest::SetUp();
    if (!std::filesystem::exists(replays)) GTEST_SKIP() << "there is no " << replays;
  }
  [[nodiscard]] arena::Imported import(const std::string& name) const {
    return arena::import_replay(replays / name, installation, rules());
  }
  static game::View at(const traces::Trace& trace, int cycle) {
    const auto frame = std::find_if(trace.frames.begin(), trace.frames.end(), [&](const auto& one) {
      return one.state.cycle.count() >= cycle;
    });
    return {frame->state, rules(), 0};
  }

  support::Path replays = support::bundled("") / "../shared/replays";
};

TEST_F(RealSharedReplays, MouseOpening) {
  const auto imported = import("mouse-opening.log");
  EXPECT_EQ(imported.orders, 4);
  const auto view = at(imported.trace, 1500);
  EXPECT_EQ(view.me().stock.gold, 1100);
  EXPECT_EQ(view.count(type("hall")), 1);
  EXPECT_EQ(view.count(type("worker")), 2);
  EXPECT_EQ(game::count_if(view.own(),
                           [](const game::Unit& unit) {
                             return unit.type == type("farm") && unit.tile == game::Tile{3, 7};
                           }),
            1);
}

TEST_F(RealSharedReplays, MouseSkirmish) { EXPECT_EQ(import("mouse-skirmish.log").orders, 162); }

TEST_F(RealSharedReplays, FootmanRush) {
  const auto imported = import("footman-rush.log");
  EXPECT_EQ(imported.orders, 711);
  EXPECT_EQ(at(imported.trace, 9000).me().stock.gold, 7000);
  EXPECT_EQ(imported.trace.ending->result, game::Result::win);
  EXPECT_EQ(imported.trace.ending->cycles, Cycle(16'290));
  EXPECT_EQ(at(imported.trace, 16'290).own().size(), 35);
}

}  // namespace
}  // namespace jalad::tests
