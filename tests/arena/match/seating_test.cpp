// How a game starts and ends on the maps that people have, on each engine.

#include "arena/repair/retake.h"
#include "tests/helpers/maps.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"
#include "traces/reader.h"
#include "traces/writer.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;
using testing::Not;

struct OnAMap : MapFolder {
  Exit play(const support::Path& map, const std::string& options) {
    return jalad(fmt::format("play --json --engine {} --map {} --trace {} {}", engine, quoted(map),
                             quoted(folder / "t.jsonl"), options));
  }
  Exit watch(const support::Path& map, const std::string& options = "") {
    return play(map, "--player idle --opponent idle --max-cycles 300 " + options);
  }
  [[nodiscard]] traces::Trace trace() const {
    auto words = vocabulary();
    return traces::read_trace(folder / "t.jsonl", words);
  }

  std::string engine = "builtin";
};

struct EitherEngine : testing::TestWithParam<const char*>, OnAMap {
  void SetUp() override {
    engine = GetParam();
    if (engine != "builtin" && RealEngineTest::variable("JALAD_STRATAGUS").empty())
      GTEST_SKIP() << "JALAD_STRATAGUS is not set";
  }
};
INSTANTIATE_TEST_SUITE_P(Maps, EitherEngine, testing::Values("builtin", "stratagus"),
                         [](const auto& one) { return one.param; });

TEST_P(EitherEngine, WithoutSlotsTheFirstTwoThatHaveAWorkerPlay) {
  const auto map = write(R"(CreateUnit("unit-farm", 1, {2, 2}) CreateUnit("unit-peasant", 2, {9, 9})
                            CreateUnit("unit-peasant", 3, {19, 19}))",
                         "");
  support::write_file(map, R"(DefinePlayerTypes("nobody", "person", "person", "computer")
                              PresentMap("mine", 3, 32, 32, 1))");
  watch(map);
  EXPECT_EQ(trace().header.players.at(0).slot, 2);
  EXPECT_EQ(trace().header.players.at(1).slot, 3);
  EXPECT_THAT(watch(map, "--slots 0,1").err, HasSubstr("slot 0 has no units"));
}

TEST_P(EitherEngine, AGameThatCannotWorkSaysSoAndResourcesMendIt) {
  const auto map =
      write("CreateUnit('unit-peasant', 0, {5, 5}) CreateUnit('unit-peasant', 1, {9, 9})", "");
  EXPECT_THAT(watch(map).err, HasSubstr("slot 1 cannot pay for a hall with 0 gold"));
  EXPECT_EQ(watch(map, "--resources medium").err, "");
  EXPECT_EQ(trace().frames.at(0).state.player(1).stock, (game::Resources{5000, 2000, 2000}));
  EXPECT_EQ(trace().header.resources, game::StartingStock::medium);
  EXPECT_THAT(
      watch(write(R"(CreateUnit("unit-peasant", 0, {1, 1}) CreateUnit("unit-town-hall", 0, {5, 5})
                             CreateUnit("unit-footman", 1, {20, 20}))",
                  ""))
          .err,
      HasSubstr("slot 0 has no mine and cannot pay for a barracks"));
}

TEST_P(EitherEngine, APudPlays) {
  const auto json = play(pud(), "--opponent idle --max-cycles 3000").json();
  EXPECT_EQ(json["produced"]["unit-town-hall"].integer(), 1);
  EXPECT_EQ(trace().header.map, "small");
}

TEST_P(EitherEngine, AMapFromNotepadPlaysAsAPlainOne) {
  const auto hash = watch(write(bases)).json()["state_hash"];
  for (const auto& [from, to] : {std::pair{"mine.smp", "COPY.SMP"}, {"mine.sms", "COPY.SMS"}})
    support::write_file(folder / to, "\xEF\xBB\xBF" + support::read_text(folder / from));
  EXPECT_EQ(watch(folder / "COPY.SMP").json()["state_hash"], hash);
}

TEST_P(EitherEngine, ATriggerEndsTheGame) {
  for (const auto& [action, result] : {std::pair{"ActionVictory()", "win"},
                                       {"ActionDefeat()", "loss"},
                                       {"StopGame(GameDraw)", "draw"}}) {
    const auto json = watch(write(bases + fmt::format(R"(AddTrigger(function()
        return GameCycle > 100 and GetPlayerData(GetThisPlayer(), "UnitTypesCount", "unit-peasant") == 1
      end, function() return {} end))",
                                                      action)))
                          .json();
    EXPECT_EQ(json["result"].string(), result);
    EXPECT_EQ(json["cycles"].integer(), 106);
  }
}

TEST_P(EitherEngine, AWallThatTheMapPlacedMustFall) {
  const auto map =
      write(R"(CreateUnit("unit-town-hall", 0, {6, 2}) CreateUnit("unit-peasant", 0, {5, 7})
    SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {0, 9}), 50000)
    CreateUnit("unit-orc-wall", 1, {20, 20}))");
  EXPECT_EQ(watch(map).json()["result"].string(), "draw");
  EXPECT_EQ(play(map, "--opponent idle --max-cycles 20000").json()["result"].string(), "win");
}

TEST_P(EitherEngine, AMapThatWouldHangOrCrashIsRefused) {
  const auto endless = watch(write("t = {} for i = 1, 1e9 do table.insert(t, 1, i) end"));
  EXPECT_EQ(endless.code, 2);
  EXPECT_THAT(endless.err, HasSubstr("limit"));
  const auto broken = watch(write("CreateUnit('unit-farm, 0)"));
  EXPECT_EQ(broken.code, 2);
  EXPECT_THAT(broken.err, HasSubstr("mine.sms:8: unfinished string"));
  const auto foreign = watch(write(bases, stocks, "moon"));
  EXPECT_EQ(foreign.code, 2);
  EXPECT_THAT(foreign.err, HasSubstr("tilesets/moon.lua"));
}

struct BuiltinMaps : testing::Test, OnAMap {};

TEST_F(BuiltinMaps, WhatATriggerCannotDoIsNamedAndACheckpointKeepsTheTriggers) {
  const auto map = write(std::string(bases) + R"(
    local beats = 0
    AddTrigger(function() beats = beats + 1 return beats == 30 end, ActionVictory)
    AddTrigger(function() return true end, function() CreateUnit("unit-dragon", 0, {1, 1}) end)
    AddTrigger(function() return GetUnits(0) end, ActionDefeat))");
  const auto exit = watch(map, "--checkpoint " + quoted(folder / "c"));
  EXPECT_THAT(exit.err, HasSubstr("leaves out CreateUnit"));
  EXPECT_THAT(exit.err, HasSubstr("leaves out a trigger that uses GetUnits"));
  const auto json = jalad("resume --json " + quoted(folder / "c")).json();
  EXPECT_EQ(json["result"].string(), "win");
  EXPECT_EQ(json["cycles"].integer(), 451);
}

TEST_F(BuiltinMaps, HellGivesTheOpponentGiftsAndSpeedAcrossACheckpoint) {
  const auto map = write(bases);
  watch(map, "--difficulty 4 --checkpoint " + quoted(folder / "c"));
  jalad("resume --max-cycles 600 " + quoted(folder / "c") + " --trace " +
        quoted(folder / "t.jsonl"));
  EXPECT_EQ(trace().frames.back().state.player(1).stock, (game::Resources{4000, 2700, 500}));
  EXPECT_EQ(trace().frames.back().state.player(0).stock.gold, 3000);
  EXPECT_THAT(watch(map, "--difficulty 0").err, HasSubstr("changes nothing"));

  const auto building_time = [&](const char* options) {
    play(map, fmt::format("--player idle --opponent soldier-rush --max-cycles 3000 {}", options));
    std::map<game::UnitId, int> beats;
    for (const auto& frame : trace().frames) {
      for (const auto& unit : frame.state.units) {
        if (!unit.complete()) ++beats[unit.id];
      }
    }
    return beats.begin()->second;
  };
  EXPECT_NEAR(building_time("--difficulty 5") * 1.5, building_time(""), 2);
}

TEST_F(BuiltinMaps, AnEarlierReleasesGameIsTakenUpWithItsUnitsWhereTheyStood) {
  play(write(bases), "--opponent idle --max-cycles 1500");
  const auto earlier = trace();
  auto older = earlier;
  older.header.edition.reset();
  traces::write_trace(folder / "t.jsonl", older, rules());
  // The mine is pushed aside now, which that release did not do.
  const auto map = write(std::string("SetTile(112, 0, 9, 0)") + bases);
  arena::Retake retake({.trace = folder / "t.jsonl", .map = map}, game::Cycle(901), rules(),
                       quick_venue());
  traces::Trace again;
  auto fixture = retake.fixture();
  fixture.sinks = {&again};
  retake.arena().play(fixture);
  EXPECT_TRUE(again.frames.at(60).state == earlier.frames.at(60).state);
}

TEST_F(BuiltinMaps, ATournamentsCommandsRepeatItsSlotsAndResources) {
  const auto json = jalad(
                        "tournament --json --opponent idle --max-cycles 900 --resources quick "
                        "--difficulty 0 --map " +
                        quoted(pud()))
                        .json();
  const auto& row = json["rows"].array().at(1);
  EXPECT_EQ(row["slot"].integer(), 3);
  EXPECT_THAT(row["command"].string(), HasSubstr("--difficulty 0"));
  EXPECT_EQ(jalad(row["command"].string().substr(6) + " --json").json()["state_hash"],
            row["state_hash"]);
}

struct RealMaps : RealEngineTest, OnAMap {};

TEST_F(RealMaps, UnitsStandWhereJaladReadsThem) {
  for (const auto& map : {write(crowded), pud()}) {
    std::vector<std::vector<std::pair<game::TypeId, std::array<int, 2>>>> found;
    for (const char* name : {"builtin", "stratagus"}) {
      engine = name;
      watch(map);
      auto& units = found.emplace_back();
      const auto played = trace();
      for (const auto& unit : played.frames.at(0).state.units)
        units.push_back({unit.type, {unit.tile.x, unit.tile.y}});
      std::sort(units.begin(), units.end());
    }
    EXPECT_EQ(found[0], found[1]);
  }
}

TEST_F(RealMaps, TheNamedOpponentPlaysWithoutSetAiTypeAndFightsItsAlly) {
  engine = "stratagus";
  const auto map =
      write(std::string(bases) + R"(SetDiplomacy(0, "allied", 1) SetDiplomacy(1, "allied", 0))");
  const auto log = quoted(folder / "game.log");
  const auto played = play(map, "--player idle --opponent wc2-land-attack --replay " + log).json();
  EXPECT_EQ(played["result"].string(), "loss");
  const auto imported = jalad("import --json " + log + " -o " + quoted(folder / "i.jsonl")).json();
  EXPECT_TRUE(imported["exact"].boolean());
  EXPECT_TRUE(imported["allies"].array().empty());
}

TEST_F(RealMaps, AChangedCostDrawsAWarningUntilItsRulesAreGiven) {
  namespace fs = std::filesystem;
  const auto data = folder / "data";
  fs::create_directory(data);
  fs::copy(installation.data / "scripts", data / "scripts", fs::copy_options::recursive);
  for (const auto& entry : fs::directory_iterator(installation.data)) {
    if (entry.path().filename() != "scripts")
      fs::create_symlink(fs::absolute(entry), data / entry.path().filename());
  }
  auto units = support::read_text(data / "scripts/human/units.lua");
  support::write_file(data / "scripts/human/units.lua",
                      units.replace(units.find("600", units.find("\"unit-footman\", {")), 1, "7"));
  engine = "stratagus";
  const auto modded = " --wargus-data " + quoted(data);
  const auto log = quoted(folder / "game.log");
  EXPECT_THAT(play("homestead", "--opponent idle --max-cycles 3000 --replay " + log + modded).err,
              HasSubstr("unit-footman (cost)"));
  EXPECT_THAT(jalad("learn " + log + " --casebase " + quoted(folder / "c.db") + modded).err,
              HasSubstr("unit-footman (cost)"));
  jalad("wargus rules -o " + quoted(folder / "r.json") + modded);
  EXPECT_THAT(watch("homestead", "--rules " + quoted(folder / "r.json") + modded).err,
              Not(HasSubstr("rules")));
  EXPECT_THAT(jalad("annotate " + quoted(folder / "t.jsonl")).err, HasSubstr("other rules"));
}

}  // namespace
}  // namespace jalad::tests
