#include <csignal>
#include <thread>

#include "stratagus_bridge/files/sync_random.h"
#include "stratagus_bridge/log_entries.h"
#include "stratagus_bridge/prepare.h"
#include "stratagus_bridge/stratagus.h"
#include "support/random.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using namespace stratagus_bridge;
using namespace std::chrono_literals;
using game::OrderKind;
using testing::HasSubstr;

constexpr game::UnitId peasant{1};
constexpr game::UnitId hall{2};
constexpr game::UnitId peon{3};

struct Bridge : testing::Test {
  Stratagus& start(const std::string& fault = "none", int seed = 1) {
    install_mock(folder.path(), fault);
    return engine.emplace(
        Installation{folder / "stratagus", folder / "data", false, 3s}, rules(),
        game::Setup{folder / "data/maps/a.smp", {{{0, ""}, {1, "mock-ai"}}}, seed});
  }
  [[nodiscard]] bool engine_lives() const {
    const auto stat =
        "/proc/" + std::to_string(std::stoi(support::read_text(folder / "pid"))) + "/stat";
    return std::filesystem::exists(stat) &&
           support::read_text(stat).find(") Z") == std::string::npos;
  }

  support::TemporaryFolder folder;
  std::optional<Stratagus> engine;
};

TEST_F(Bridge, ReportsTheStateAtCycleOneAndThenEachBeat) {
  auto& game = start();
  EXPECT_EQ(game.state().cycle.count(), 1);
  EXPECT_EQ(game.state().terrain->rows()[1], "T.......");
  EXPECT_EQ(game.state().player(1).race, game::Race::orc);
  EXPECT_THAT(game.state().player(0).forbidden, testing::ElementsAre(type("cavalry")));
  EXPECT_THAT(game.state().player(0).researched, testing::ElementsAre(type("upgrade-fireball")));
  game.advance({{.kind = OrderKind::move, .actors = {peasant}, .tile = {{2, 6}}},
                {.kind = OrderKind::train, .actors = {hall}, .product = type("worker")}});
  EXPECT_EQ(game.state().cycle.count(), 16);
  EXPECT_EQ(game.state().find(peasant)->tile, (game::Tile{2, 6}));
  EXPECT_EQ(game.state().find(hall)->activity, game::Activity::training);
  EXPECT_EQ(game.state().find(hall)->progress.count(), 60);
  EXPECT_THAT(game.replay(), HasSubstr(R"(MapPath = "maps/a.smp")"));
  EXPECT_THAT(game.replay(), testing::Not(HasSubstr("JaladBeat")));
}

TEST_F(Bridge, SeesATreeFall) {
  auto& game = start();
  game.advance({{.kind = OrderKind::harvest, .actors = {peasant}, .tile = {{0, 1}}}});
  EXPECT_EQ((*game.state().terrain)[(game::Tile{0, 1})], game::Ground::land);
  EXPECT_EQ((*game.state().terrain)[(game::Tile{0, 2})], game::Ground::forest);
}

TEST_F(Bridge, GivesAReusedNumberANewId) {
  auto& game = start();
  game.kill(peasant);
  game.advance({});
  EXPECT_EQ(game.state().find(peasant), nullptr);
  game.advance({{.kind = OrderKind::train, .actors = {hall}, .product = type("worker")}});
  EXPECT_EQ(game.state().units.back().id, game::UnitId{4});
}

TEST_F(Bridge, LeavesTheRandomStreamAsItWouldHaveBeen) {
  auto& game = start("none", 7);
  auto seed = static_cast<std::uint32_t>(support::Random{7}.next());
  for (int beat = 0; beat < 20; ++beat) {
    game.advance({});
    for (int cycle = 1; cycle < game::beat.count(); ++cycle) seed = next_seed(seed);
    ASSERT_EQ(game.state().find(peon)->hit_points, 1 + (seed >> 16) % 30000) << "beat " << beat;
    seed = next_seed(seed);
  }
}

TEST_F(Bridge, PutsExploringLastSoThatNoOrderIsLost) {
  auto& game = start();
  game.advance({{.kind = OrderKind::explore, .actors = {peasant}},
                {.kind = OrderKind::move, .actors = {peasant}, .tile = {{5, 0}}}});
  EXPECT_EQ(game.state().find(peasant)->tile, (game::Tile{5, 0}));
}

TEST_F(Bridge, NamesAHangAndKillsTheEngine) {
  auto& game = start("hang");
  const auto play_on = [&] {
    for (int beat = 0; beat < 20; ++beat) game.advance({});
  };
  EXPECT_THAT(play_on, testing::ThrowsMessage<support::EngineError>(HasSubstr("hung")));
  EXPECT_TRUE(engine_lives());
  engine.reset();
  EXPECT_FALSE(engine_lives());
}

TEST_F(Bridge, AFaultEndsInExitThreeWithItsCauseAndAReadableTrace) {
  for (const auto& [fault, cause] :
       {std::pair{"crash", "crashed (Segmentation fault)\nIts last output:\n  out of cheese"},
        {"lost-beat", "the beat due at cycle 106 was lost"},
        {"lua-error", "bad variable"}}) {
    const auto exit = jalad("play --map homestead --player idle --opponent mock-ai --trace " +
                            quoted(folder / "t.jsonl.zst") + install_mock(folder.path(), fault));
    EXPECT_EQ(exit.code, 3) << fault;
    EXPECT_THAT(exit.err, HasSubstr(cause));
    auto words = vocabulary();
    const auto trace = traces::read_trace(folder / "t.jsonl.zst", words);
    EXPECT_EQ(trace.frames.back().state.cycle.count(), 91);
    EXPECT_THAT(trace.ending.value().error.value(), HasSubstr(cause));
  }
}

TEST_F(Bridge, TheEngineDiesWithJalad) {
  const auto options = install_mock(folder.path(), "hang");
  shell(fmt::format(
      "TMPDIR={0} {1} play --map homestead --player idle --opponent idle {2} & "
      "until grep -qs ') T' /proc/$(cat {0}/pid)/stat; do sleep 0.05; done; kill -9 $!; wait",
      quoted(folder.path()), quoted(JALAD_PROGRAM), options));
  for (int i = 0; i < 100 && engine_lives(); ++i) std::this_thread::sleep_for(20ms);
  EXPECT_FALSE(engine_lives());
}

TEST_F(Bridge, AMistypedOpponentGetsASuggestion) {
  const auto exit = jalad("play --map homestead --player idle --opponent soldier-rsh" +
                          install_mock(folder.path()));
  EXPECT_EQ(exit.code, 2);
  EXPECT_THAT(exit.err, HasSubstr("did you mean 'soldier-rush'"));
}

TEST_F(Bridge, ATournamentCountsAFailedEngineAsAnError) {
  const auto json =
      jalad("tournament --json --map homestead --player idle --opponent idle --games 2" +
            install_mock(folder.path(), "crash"))
          .json();
  EXPECT_EQ(json["games"].integer(), 4);
  EXPECT_EQ(json["errors"].integer(), 4);
}

TEST_F(Bridge, WritesOrdersInTheEnginesWords) {
  auto& game = start();
  game.advance({{.kind = OrderKind::auto_repair, .actors = {peasant}, .on = false},
                {.kind = OrderKind::attack, .actors = {peasant}, .target = peon, .queued = true},
                {.kind = OrderKind::cancel_upgrade, .actors = {hall}}});
  EXPECT_THAT(
      game.replay(),
      HasSubstr(
          R"(UnitNumber = 0, UnitIdent = "unit-peasant", Action = "auto-repair", Flush = 1, PosX = 0,)"));
  EXPECT_THAT(
      game.replay(),
      HasSubstr(R"(Action = "attack", Flush = 0, PosX = 7, PosY = 7, DestUnitNumber = 2,)"));
  EXPECT_THAT(game.replay(), HasSubstr(R"(Action = "cancel-upgrade-to")"));
}

TEST_F(Bridge, PrepareDrawsWhatTheScriptsAskForAndSparesOtherFolders) {
  support::write_file(folder / "source/scripts/tilesets/none.lua", "");
  support::write_file(folder / "source/scripts/stratagus.lua", R"(
    SomethingUnknown().Field[3] = 1 + Another.Thing
    DefineUnitType("unit-a", {Image = {"file", "units/a.png", "size", {72, 64}}, CanAttack = true})
    local backdrop, outside = "ui/back.png", "../../escape.png")");
  EXPECT_EQ(prepare_data(folder / "source", folder / "out"), 2);
  const auto png = support::read_bytes(folder / "out/graphics/units/a.png");
  const auto number_at = [&](int at) {
    return static_cast<unsigned char>(png[at + 2]) * 256 + static_cast<unsigned char>(png[at + 3]);
  };
  EXPECT_EQ(number_at(16), 72 * 5);
  EXPECT_EQ(number_at(20), 64 * 20);
  EXPECT_EQ(prepare_data(folder / "source", folder / "out"), 2);

  support::write_file(folder / "mine/notes.txt", "keep");
  EXPECT_THAT(input_error([&] { prepare_data(folder / "source", folder / "mine"); }),
              HasSubstr("already holds other files"));
  EXPECT_THAT(input_error([&] { prepare_data(folder / "source", folder / "source/out"); }),
              HasSubstr("within the source tree"));
}

}  // namespace
}  // namespace jalad::tests
