#include "arena/match/checkpoint.h"

#include "simulator/simulator.h"
#include "support/archive.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/real_engine.h"
#include "tests/helpers/world.h"

namespace jalad::tests {
namespace {

using testing::HasSubstr;

/// The trace of a game played straight through, and that of one stopped and resumed at each pause.
std::pair<std::string, std::string> both_ways(const std::string& game,
                                              const std::vector<int>& pauses, int end,
                                              const std::string& where = "") {
  const support::TemporaryFolder folder;
  const auto saved = quoted(folder / "game.checkpoint");
  auto command = "play " + game;
  EXPECT_EQ(
      jalad(fmt::format("{} --max-cycles {} --trace {}", command, end, quoted(folder / "whole")))
          .err,
      "");
  for (const int pause : pauses) {
    EXPECT_EQ(jalad(fmt::format("{} --max-cycles {} --checkpoint {}", command, pause, saved)).err,
              "");
    command = fmt::format("resume {}{}", saved, where);
  }
  EXPECT_EQ(
      jalad(fmt::format("{} --max-cycles {} --trace {}", command, end, quoted(folder / "resumed")))
          .err,
      "");
  return {support::read_text(folder / "whole"), support::read_text(folder / "resumed")};
}

TEST(Checkpoints, ResumingGivesTheSameGameAsNeverStopping) {
  const auto [whole, resumed] =
      both_ways("--map forest-wall --opponent untidy-rush --seed 3", {2000, 14'000}, 18'000);
  EXPECT_THAT(whole, HasSubstr(R"("layer":"squad")"));
  EXPECT_TRUE(whole == resumed);
}

TEST(Checkpoints, HoldAVoyageThatIsUnderWay) {
  const auto [whole, resumed] = both_ways("--map twin-isles --opponent landing-rush --no-rehearsal",
                                          {17'300, 17'650}, 19'000);
  EXPECT_THAT(whole, HasSubstr("sails to land"));
  EXPECT_TRUE(whole == resumed);
}

TEST(Checkpoints, GiveBackUpgradesFlyersAndUnitsThatAMapPutInOnePlace) {
  World world;
  world.add_bases(2);
  world.state.players[0].stock = {9000, 9000, 9000};
  const auto archer = world.add("ranged", 0, {12, 12}).id;
  const auto mill = world.add("mill", 0, {11, 11}).id;
  const auto flyers =
      std::vector{world.add("flyer", 0, {9, 9}).id, world.add("flyer", 0, {9, 9}).id};
  simulator::Simulator whole(rules(), world.state, {0, 1}, 1);
  whole.advance(
      {{.kind = game::OrderKind::research, .actors = {mill}, .product = type("ranged-damage-1")},
       {.kind = game::OrderKind::move, .actors = {flyers[0]}, .tile = game::Tile{1, 9}}});
  while (whole.state().player(0).researched.empty()) whole.advance({});

  simulator::Simulator resumed(rules(), whole.save());
  const auto hall = whole.state().units.at(static_cast<std::size_t>(archer) - 2);
  for (auto* engine : {&whole, &resumed}) {
    engine->advance(
        {{.kind = game::OrderKind::attack, .actors = {archer, flyers[0]}, .target = hall.id}});
    for (int beat = 0; beat < 60; ++beat) engine->advance({});
  }
  EXPECT_LT(whole.state().find(hall.id)->hit_points, hall.hit_points);
  EXPECT_EQ(whole.save(), resumed.save());
}

TEST(Checkpoints, HoldASearchThatIsUnderWayAndAPlanThatIsSuspended) {
  const support::TemporaryFolder folder;
  support::write_file(folder / "b.jalad", R"(
      goal calm importance 1 when cycle > 3000 means cycle > 3500
      behavior waiting for calm { hold cue cycle < 0 }
      behavior b for win { achieve have(5, cavalry) })");
  const auto cases = " --casebase " + quoted(folder / "b.db");
  jalad("cases import " + quoted(folder / "b.jalad") + cases);
  const auto [whole, resumed] =
      both_ways("--map homestead --opponent idle --think 4" + cases, {150, 3200}, 4500);
  EXPECT_THAT(whole, HasSubstr(R"("status":"planning")"));
  EXPECT_THAT(whole, HasSubstr(R"("effect":"resume")"));
  EXPECT_TRUE(whole == resumed);
}

TEST(Checkpoints, TheBridgeIsGivenTheOrdersAgain) {
  const support::TemporaryFolder folder;
  const auto engine = install_mock(folder.path());
  const auto [whole, resumed] =
      both_ways("--map homestead --player soldier-rush --opponent mock-ai" + engine, {100}, 200,
                engine.substr(engine.find(" --stratagus")));
  EXPECT_THAT(whole, HasSubstr(R"("t":"order")"));
  EXPECT_EQ(whole, resumed);
}

using RealCheckpoints = RealEngineTest;

TEST_F(RealCheckpoints, ResumingGivesTheSameGameAsNeverStopping) {
  const auto [whole, resumed] =
      both_ways("--engine stratagus --map ridge-gap --opponent wc2-land-attack", {9000}, 16'000);
  EXPECT_TRUE(whole == resumed);
}

TEST(Checkpoints, HoldTheirCasesUnlessOthersAreGiven) {
  const support::TemporaryFolder folder;
  const auto base = [&](const char* role) {
    support::write_file(folder / "b.jalad", fmt::format("behavior b for win {{ build {} }}", role));
    auto option = " --casebase " + quoted(folder / role);
    jalad("cases import " + quoted(folder / "b.jalad") + option);
    return option;
  };
  const auto saved = quoted(folder / "saved");
  ASSERT_EQ(jalad("play --map ridge-gap --opponent idle --max-cycles 30 --checkpoint " + saved +
                  base("farm"))
                .code,
            0);
  std::filesystem::remove(folder / "farm");
  const auto resume = "resume --json --max-cycles 4000 " + saved;
  EXPECT_GE(jalad(resume).json()["produced"]["unit-farm"].integer(), 2);
  const auto changed = jalad(resume + base("tower")).json()["produced"];
  EXPECT_EQ(changed["unit-farm"].integer(), 1);
  EXPECT_GE(changed["unit-human-watch-tower"].integer(), 1);
}

TEST(Checkpoints, ADamagedOrNewerFileIsRefusedBeforeItIsLoaded) {
  const support::TemporaryFolder folder;
  const auto file = folder / "saved";
  arena::Checkpoint{.engine = "builtin"}.write(file);
  EXPECT_EQ(arena::Checkpoint::read(file).engine, "builtin");
  const auto bytes = support::read_bytes(file);
  const auto error = [&](const std::string& contents) {
    support::write_file(file, contents);
    return input_error([&] { arena::Checkpoint::read(file); });
  };
  EXPECT_THAT(error(std::string(bytes).replace(bytes.find("builtin"), 1, "x")),
              HasSubstr("checksum is wrong"));
  EXPECT_THAT(error(support::gzipped(bytes).substr(0, 60)), HasSubstr("damaged"));
  EXPECT_THAT(error("jalad-checkpoint 3 0\n"), HasSubstr("needs a newer Jalad"));
  EXPECT_THAT(error(""), HasSubstr("not a checkpoint"));
}

struct Older {
  int kept = 0;
  void saved(auto&& keep) { keep(kept); }
};

struct Newer {
  int kept = 0;
  int added = 7;
  void saved(auto&& keep) { keep(kept, added); }
};

TEST(Archives, AMemberAddedLaterKeepsItsDefault) {
  Newer newer;
  support::unpack(support::pack(Older{3}), newer);
  EXPECT_EQ(std::pair(newer.kept, newer.added), std::pair(3, 7));
  Older older;
  EXPECT_THAT(input_error([&] { support::unpack(support::pack(newer), older); }),
              HasSubstr("newer Jalad"));
}

}  // namespace
}  // namespace jalad::tests
