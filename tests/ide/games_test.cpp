#include "arena/arena.h"
#include "support/temporary_folder.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/studio.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using support::Json;
using testing::HasSubstr;

struct IdeGames : StudioTest {
  IdeGames() {
    call("casebases/create", R"({"casebase": "a.db"})");
    teach_workers(6);
  }

  void teach(const std::string& text, const std::string& name = "") {
    call("behaviors/save", Json::object({{"casebase", "a.db"},
                                         {"text", text},
                                         {"name", name},
                                         {"version", 0},
                                         {"overwrite", true}})
                               .dump());
  }
  void teach_workers(int count) {
    teach(fmt::format("behavior workers for win {{ build hall up to 1 train worker up to {} }}",
                      count),
          "workers");
  }

  std::string start(const std::string& more = "") {
    return call(
               "games/start",
               R"({"casebase": "a.db", "map": "homestead", "opponent": "idle", "max_cycles": 7000)" +
                   more + "}")["trace"]
        .string();
  }
  std::string resume(const std::string& trace, int cycle) {
    last_job();
    return call("games/resume",
                Json::object({{"trace", trace}, {"casebase", "a.db"}, {"cycle", cycle}})
                    .dump())["trace"]
        .string();
  }
  traces::Trace finished(const std::string& trace) {
    EXPECT_EQ(last_job()["state"], "done");
    behaviors::Vocabulary words(studio.rules);
    return traces::read_trace(folder / "work" / trace, words);
  }
  int workers_in(const std::string& trace) {
    last_job();
    return static_cast<int>(
        on(trace, "traces/log")["series"].array()[0]["workers"].array().back().integer());
  }
  Json on(const std::string& trace, const std::string& name, const std::string& more = "") {
    return call(name, fmt::format(R"({{"trace": "{}"{}}})", trace, more));
  }
};

TEST_F(IdeGames, AGameThatIsResumedWithTheSameCasesGoesTheSameWay) {
  const auto trace = start();
  const auto first = finished(trace);
  EXPECT_TRUE(finished(resume(trace, 2000)).frames == first.frames);
}

TEST_F(IdeGames, AResumedGameHasTheOldCasesBeforeItsCycleAndTheNewAfterIt) {
  const auto trace = start();
  const auto first = finished(trace);
  ASSERT_EQ(workers_in(trace), 6);
  teach_workers(8);
  const auto second = resume(trace, 2000);
  const auto frames = finished(second).frames;
  EXPECT_TRUE(std::equal(frames.begin(), frames.begin() + 2000 / 15, first.frames.begin()));
  EXPECT_EQ(workers_in(second), 8);
  EXPECT_EQ(on(second, "traces/origin")["changed"], Json(Json::Array{"workers"}));

  teach_workers(9);
  EXPECT_EQ(workers_in(resume(second, 5000)), 9);
  teach_workers(3);
  EXPECT_EQ(workers_in(resume(second, 100)), 3);
}

TEST_F(IdeGames, AChangedBehaviorGoesOnEvenIfAnotherNowScoresHigher) {
  const auto trace = start();
  last_job();
  teach("behavior rival for win { hold episode win outcome 1 in (workers 1) }");
  teach_workers(8);
  const auto frames = finished(resume(trace, 2000)).frames;
  const auto& events = frames.at(1999 / 15).events;
  const auto retrieval = std::find_if(events.begin(), events.end(), [](const auto& event) {
    return std::holds_alternative<traces::Retrieval>(event);
  });
  ASSERT_NE(retrieval, events.end());
  EXPECT_EQ(std::get<traces::Retrieval>(*retrieval).chosen, "workers");
}

TEST_F(IdeGames, AGameFromTheCommandLineCanBeResumedAfterItsCasesHaveChanged) {
  arena::Arena(studio.rules, quick_venue({.case_base = folder / "work/a.db"}))
      .play({.map = "homestead",
             .opponent = "idle",
             .max_cycles = game::Cycle(7000),
             .trace = folder / "work/old.jsonl"});
  teach("behavior workers for win { build farm build hall up to 1 train worker up to 8 }",
        "workers");
  teach("behavior newer for win { hold episode win outcome 1 in (workers 1) }");
  const auto resumed =
      on("old.jsonl", "games/resume", R"(, "casebase": "a.db", "cycle": 2000)")["trace"];
  EXPECT_EQ(on(resumed.string(), "traces/origin")["changed"], Json(Json::Array{"workers"}));
  EXPECT_EQ(finished(resumed.string()).ending->cycles.count(), 7006);
}

TEST_F(IdeGames, AGameThatCannotBeginLeavesNoTrace) {
  EXPECT_THROW(start(R"(, "slots": [0, 5])"), support::InputError);
  EXPECT_THROW(start(R"(, "breakpoints": [{"kind": "goal", "text": "econmy"}])"),
               support::InputError);
  EXPECT_THAT(call("workspace")["traces"].array(), testing::IsEmpty());
}

TEST_F(IdeGames, StopsAtEachKindOfBreakpointAndStepsOn) {
  support::write_file(folder / "work/patterns.jalad",
                      R"(pattern roof "A hall stands" { when made(hall) })");
  const auto trace = start(R"j(, "breakpoints": [{"kind": "goal", "text": "win"}])j");
  const auto stop = [&] {
    until([&] { return !on(trace, "games/control")["hit"].is_null(); });
    return on(trace, "games/control")["hit"];
  };
  const auto run_to = [&](const std::string& point) {
    const auto from = stop()["cycle"];
    on(trace, "games/control", R"(, "paused": false, "breakpoints": [)" + point + "]");
    until([&] { return stop()["cycle"] != from; });
    return stop();
  };
  EXPECT_EQ(stop()["reason"], "the goal win begins");
  EXPECT_EQ(run_to(R"({"kind": "cycle", "text": "100"})")["cycle"], 106);
  EXPECT_EQ(run_to(R"({"kind": "pattern", "text": "roof"})")["reason"], "A hall stands (roof)");
  const auto failure = run_to(R"({"kind": "failure", "text": ""})");
  EXPECT_THAT(failure["reason"].string(), HasSubstr("workers failed"));

  const auto last = [&] { return on(trace, "traces/log")["cycles"].array().back().integer(); };
  on(trace, "games/control", R"(, "step": true)");
  until([&] { return last() > failure["cycle"].integer(); });
  call("jobs/cancel", R"({"job": 1})");
  const auto ending = finished(trace).ending.value();
  EXPECT_EQ(ending.cycles.count(), failure["cycle"].integer() + 15);
  EXPECT_EQ(ending.abandoned, true);
}

TEST_F(IdeGames, APersonsOrdersAreCheckedAtOnceAndKeepTheirGoals) {
  const auto trace = call("games/demonstrate",
                          R"({"map": "homestead", "opponent": "idle", "paused": true})")["trace"]
                         .string();
  const auto frame = on(trace, "games/look")["frame"];
  EXPECT_EQ(frame["players"].array().size(), 1U);
  const auto& units = frame["units"].array();
  const auto worker =
      (*std::find_if(units.begin(), units.end(),
                     [](const Json& unit) { return unit["type"] == "unit-peasant"; }))["id"]
          .dump();
  const auto build = [&](const char* product, int x) {
    on(trace, "games/order",
       fmt::format(
           R"(, "order": {{"kind": "build", "actors": [{}], "product": "{}", "tile": {{"x": {}, "y": 14}}}})",
           worker, product, x));
  };
  EXPECT_THROW(build("unit-stables", 10), support::InputError);
  EXPECT_THROW(on(trace, "games/mark", R"(, "text": "nonsense")"), support::InputError);
  on(trace, "games/mark", R"(, "text": "economy")");
  build("unit-town-hall", 10);
  on(trace, "games/mark", R"(, "text": "food")");
  build("unit-farm", 5);
  for (const int cycle : {16, 31}) {
    on(trace, "games/control", R"(, "step": true)");
    until([&] { return on(trace, "games/look")["frame"]["cycle"] == cycle; });
  }
  call("jobs/cancel", R"({"job": 1})");

  const auto shown = finished(trace);
  EXPECT_EQ(shown.header.players[0].player, "human");
  for (const auto& [index, goal] : {std::pair{0, "economy"}, {1, "food"}}) {
    ASSERT_EQ(shown.frames.at(index).events.size(), 2U);
    EXPECT_EQ(std::get<traces::Mark>(shown.frames[index].events[0]).text, goal);
  }
}

TEST_F(IdeGames, AWhatIfCanBeCancelled) {
  const auto trace = start();
  last_job();
  const auto finding = on(trace, "diagnosis", R"(, "casebase": "a.db")")["findings"].array().at(0);
  const auto job = on(trace, "fixes/what-if",
                      R"(, "casebase": "a.db", "seeds": 1000, "finding": 1, "pattern": )" +
                          finding["pattern"].dump());
  call("jobs/cancel", job.dump());
  EXPECT_EQ(last_job()["state"], "cancelled");
}

using RealIde = RealEngineTest;

TEST_F(RealIde, PlaysAndResumesOnStratagus) {
  const support::TemporaryFolder folder;
  ide::Studio studio(folder.path(), game::Rules::bundled(),
                     quick_venue({.stratagus = installation}), 1);
  const auto call = [&](const std::string& name, const std::string& arguments) {
    auto answer = ide::all_routes().at(name)(studio, ide::Request(Json::parse(arguments, name)));
    StudioTest::until(
        [&] { return studio.jobs.list().dump().find("running") == std::string::npos; });
    return answer;
  };
  support::write_file(folder / "mine.lua", "");
  EXPECT_THAT(call("stock-ais", "{}")["names"].array(),
              testing::IsSupersetOf({"wc2-land-attack", "script:mine.lua"}));
  call("workspace/example", "{}");
  auto first = call(
      "games/start",
      R"({"casebase": "example.db", "engine": "stratagus", "map": "(2)the-right-strategy", "opponent": "wc2-land-attack", "max_cycles": 3000})");
  const auto second =
      call("games/resume", Json(first).set("casebase", "example.db").set("cycle", 1500).dump());
  const auto ending = call("traces/log", first.dump())["ending"];
  EXPECT_EQ(ending["cycles"], 3001);
  EXPECT_EQ(call("traces/log", second.dump())["ending"], ending);
}

}  // namespace
}  // namespace jalad::tests
