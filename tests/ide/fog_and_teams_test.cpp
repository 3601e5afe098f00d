#include "support/fields.h"
#include "tests/helpers/studio.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

/// On an open map, each of four slots has a hall in its corner, a worker and a mine. Slot 0 also
/// has a flyer at 16, 6, and slot 2 a farm at 30, 6 with a worker beside it.
struct IdeFogAndTeams : StudioTest {
  IdeFogAndTeams() {
    support::write_file(folder / "work/four.smp",
                        R"(DefinePlayerTypes("person", "person", "person", "person")
                           PresentMap("four", 4, 64, 64, 1))");
    support::write_file(folder / "work/four.sms", R"(
      LoadTileModels("scripts/tilesets/summer.lua")
      for y = 0, 63 do for x = 0, 63 do SetTile(0x50, x, y, 0) end end
      for index, home in ipairs({{8, 4}, {8, 54}, {52, 4}, {52, 54}}) do
        local slot, x, y = index - 1, home[1], home[2]
        SetStartView(slot, x, y)
        SetPlayerData(slot, "RaceName", "human")
        SetPlayerData(slot, "Resources", "gold", 3000)
        SetPlayerData(slot, "Resources", "wood", 3000)
        CreateUnit("unit-town-hall", slot, {x, y})
        CreateUnit("unit-peasant", slot, {x, y + 5})
        SetResourcesHeld(CreateUnit("unit-gold-mine", 15, {x < 32 and 1 or 60, y}), 50000)
      end
      CreateUnit("unit-balloon", 0, {16, 6})
      CreateUnit("unit-farm", 2, {30, 6})
      CreateUnit("unit-peasant", 2, {30, 8}))");
    call("casebases/create", R"({"casebase": "a.db"})");
    teach_workers(3);
  }

  static constexpr auto others = R"("2=idle", "1=idle", "3=idle"], "teams": "0,1/2,3")";

  void teach_workers(int count) {
    call("behaviors/save",
         fmt::format(R"({{"casebase": "a.db", "name": "workers", "version": 0, "overwrite": true,
           "text": "behavior workers for win {{ build farm up to 1 train worker up to {} }}"}})",
                     count));
  }
  std::string start(const std::string& more) {
    return call("games/start", R"({"casebase": "a.db", "map": "four.smp", "max_cycles": 3000, )" +
                                   more + "}")["trace"]
        .string();
  }
  std::string demonstrate() {
    return call("games/demonstrate",
                fmt::format(R"({{"map": "four.smp", "fog": true, "paused": true, "speed": 0,
                                 "seats": ["0=human", {}}})",
                            others))["trace"]
        .string();
  }
  Json on(const std::string& trace, const std::string& name, const std::string& more = "") {
    return call(name, fmt::format(R"({{"trace": "{}"{}}})", trace, more));
  }
  traces::Trace finished(const std::string& trace) {
    EXPECT_EQ(last_job()["state"], "done");
    behaviors::Vocabulary words(studio.rules);
    return traces::read_trace(folder / "work" / trace, words);
  }
  Json frame(const std::string& trace, int index, const std::string& more = "") {
    return on(trace, "traces/frames", fmt::format(R"(, "from": {}, "count": 1{})", index, more))
        .array()
        .at(0);
  }

  /// The types of a slot's units in a key frame.
  static std::vector<std::string> types_of(int slot, const Json& line) {
    std::vector<std::string> types;
    for (const auto& unit : line["units"].array()) {
      EXPECT_GE(unit["id"].integer(), 0);
      if (unit.find("owner") != nullptr && unit["owner"] == slot)
        types.push_back(unit["type"].string());
    }
    return types;
  }
  static int fog_at(int x, int y, const Json& line) {
    const auto runs = support::from_json<std::vector<int>>(line["fog"]);
    std::vector<int> tiles;
    for (std::size_t i = 0; i < runs.size(); i += 2)
      tiles.insert(tiles.end(), runs[i + 1], runs[i]);
    return tiles.at(y * 64 + x);
  }

  /// Sends the person's flyer along its row, and gives the frame some seconds later.
  Json fly(const std::string& trace, int x) {
    auto line = on(trace, "games/look")["frame"];
    const auto& units = line["units"].array();
    const auto flyer = std::ranges::find_if(
        units, [](const Json& unit) { return unit["type"] == "unit-balloon"; });
    on(trace, "games/order",
       fmt::format(R"(, "order": {{"kind": "move", "actors": [{}], "tile": {{"x": {}, "y": 6}}}})",
                   (*flyer)["id"].dump(), x));
    for (int beat = 0; beat < 40; ++beat) {
      const auto seen = line["cycle"];
      on(trace, "games/control", R"(, "step": true)");
      until([&] {
        line = on(trace, "games/look", R"(, "seen": )" + seen.dump())["frame"];
        return !line.is_null();
      });
    }
    return line;
  }
};

TEST_F(IdeFogAndTeams, APersonSeesTheirTeamAndRemembersOnlyBuildings) {
  const auto trace = demonstrate();
  const auto first = on(trace, "games/look")["frame"];
  EXPECT_EQ(types_of(1, first).size(), 2U);
  EXPECT_THAT(types_of(2, first), testing::IsEmpty());
  EXPECT_EQ(fog_at(30, 6, first), 0);
  EXPECT_EQ(fog_at(8, 54, first), 2);

  const auto near = fly(trace, 25);
  EXPECT_THAT(types_of(2, near), testing::ElementsAre("unit-farm", "unit-peasant"));
  EXPECT_EQ(fog_at(30, 6, near), 2);

  const auto back = fly(trace, 14);
  EXPECT_THAT(types_of(2, back), testing::ElementsAre("unit-farm"));
  EXPECT_EQ(fog_at(30, 6, back), 1);
  EXPECT_GT(back["remembered"].array().size(), first["remembered"].array().size());

  // The trace gives the same again, in whatever order its frames are asked for.
  call("jobs/cancel", R"({"job": 1})");
  last_job();
  for (const auto& [index, line] : {std::pair{80, back}, {0, first}, {40, near}, {80, back}}) {
    const auto again = frame(trace, index, R"(, "sight": 0)");
    for (const char* key : {"cycle", "units", "fog", "remembered"})
      EXPECT_EQ(again[key], line[key]) << key << " of frame " << index;
  }
}

TEST_F(IdeFogAndTeams, NoCallGivesTheEnemyAwayUntilAPersonsGameIsOver) {
  const auto trace = demonstrate();
  fly(trace, 18);
  const auto log = on(trace, "traces/log");
  EXPECT_EQ(log["series"].array().size(), 1U);
  EXPECT_EQ(log["confined_to"], 0);
  EXPECT_THAT(types_of(2, frame(trace, 0, R"(, "sight": 0)")), testing::IsEmpty());
  EXPECT_THROW(frame(trace, 0), support::InputError);
  EXPECT_THROW(frame(trace, 0, R"(, "sight": 2)"), support::InputError);
  EXPECT_THROW(on(trace, "diagnosis"), support::InputError);

  call("jobs/cancel", R"({"job": 1})");
  last_job();
  EXPECT_EQ(on(trace, "traces/log")["series"].array().size(), 4U);
  EXPECT_EQ(types_of(2, frame(trace, 0)).size(), 4U);
  EXPECT_THAT(types_of(0, frame(trace, 0, R"(, "sight": 2)")), testing::IsEmpty());
  EXPECT_THROW(frame(trace, 0, R"(, "sight": 5)"), support::InputError);
}

TEST_F(IdeFogAndTeams, ATeamGameIsResumedWithTheCasesThatItsTwinHad) {
  const auto trace = start(R"("fog": true, "orders_a_minute": 30, "teams": "0,1/2,3",
                              "seats": ["0=jalad", "1=casebase:a.db", "2=idle", "3=idle"])");
  const auto first = finished(trace);
  EXPECT_EQ(first.header.fog, true);
  EXPECT_EQ(first.header.players.at(3).ally, true);
  EXPECT_EQ((*first.header.config)["arbiter"]["orders_a_minute"], 30);

  teach_workers(5);
  const auto second =
      on(trace, "games/resume", R"(, "casebase": "a.db", "cycle": 2000)")["trace"].string();
  EXPECT_EQ(finished(second).header.players, first.header.players);
  const auto series = on(second, "traces/log")["series"].array();
  EXPECT_GT(series[0]["workers"].array().back().integer(), 3);
  EXPECT_EQ(series[3]["workers"].array().back(), 3);

  const auto finding = on(trace, "diagnosis", R"(, "casebase": "a.db")")["findings"].array().at(0);
  on(trace, "fixes/what-if",
     R"(, "casebase": "a.db", "seeds": 1, "finding": 1, "pattern": )" + finding["pattern"].dump());
  EXPECT_EQ(last_job()["state"], "done");
}

TEST_F(IdeFogAndTeams, ATournamentOfSeatsHasAGameForEachSeed) {
  call("tournaments/start",
       R"({"casebase": "a.db", "maps": ["four.smp"], "games": 2, "max_cycles": 600, "fog": true,
           "seats": ["0=jalad", "1=jalad", "2=idle", "3=idle"], "teams": "0,1/2,3"})");
  const auto standings = last_job()["standings"];
  EXPECT_EQ(standings["games"], 2);
  EXPECT_EQ(standings["errors"], 0);
  const auto trace = call("workspace")["traces"].array().at(0);
  EXPECT_EQ(trace["header"]["fog"], true);
  finished(
      on(trace["name"].string(), "games/resume", R"(, "casebase": "a.db", "cycle": 500)")["trace"]
          .string());
}

TEST_F(IdeFogAndTeams, SeatsThatMakeNoGameAreRefused) {
  for (const auto& [more, reason] : std::vector<std::pair<std::string, std::string>>{
           {R"("seats": ["0=idle", "1=jalad"])", "the first seat must be 0=jalad"},
           {R"("seats": ["0=jalad", "1=idle", "2=human"])", "must be a program"},
           {R"("seats": ["0=jalad", "1=idle", "2=casebase:b.db"])", "no case base"},
           {R"("seats": ["0=jalad", "1=idle", "5=idle"])", "slot 5 has no units"},
           {R"("seats": ["0=jalad", "1=idle"], "teams": "0,1")", "in one team"},
           {R"("seats": ["0=jalad", "1=idle"], "opponent": "idle")", "takes the place of"},
           {R"("opponent": "idle", "teams": "0/1")", "needs \"seats\""},
           {R"("opponent": "idle", "orders_a_minute": -1)", "must be from 0"}}) {
    EXPECT_THAT(refusal("games/start", R"({"casebase": "a.db", "map": "four.smp", )" + more + "}"),
                HasSubstr(reason));
  }
}

TEST_F(IdeFogAndTeams, ABreakpointsPatternReadsWhatTheAgentKnows) {
  support::write_file(folder / "work" / ide::patterns_file,
                      R"(pattern spotted "A farm" { when enemies(farm) >= 1 })");
  const auto stops_for = [&](const char* fog) {
    const auto trace = start(fmt::format(
        R"("fog": {}, "seats": ["0=jalad", {}, "breakpoints": [
             {{"kind": "pattern", "text": "spotted"}}, {{"kind": "cycle", "text": "90"}}])",
        fog, others));
    until([&] { return !on(trace, "games/control")["hit"].is_null(); });
    return on(trace, "games/control")["hit"]["reason"].string();
  };
  EXPECT_THAT(stops_for("false"), HasSubstr("spotted"));
  EXPECT_THAT(stops_for("true"), HasSubstr("cycle 90"));
}

}  // namespace
}  // namespace jalad::tests
