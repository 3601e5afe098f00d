// Whole games of Wargus itself.

#include "tests/helpers/real_engine.h"

#include <set>

#include "arena/arena.h"
#include "arena/teaching/lessons.h"
#include "behaviors/unit_class.h"
#include "stratagus_bridge/read_rules.h"
#include "support/installation.h"
#include "support/temporary_folder.h"
#include "tests/helpers/program.h"
#include "tests/helpers/world.h"
#include "traces/provenance.h"
#include "traces/reader.h"

namespace jalad::tests {
namespace {

using game::Result;

struct RealEngine : RealEngineTest {
  arena::Report play() { return arena::Arena(rules(), venue).play(fixture); }

  support::TemporaryFolder folder;
  arena::Venue venue = quick_venue({.engine = "stratagus", .stratagus = installation});
  arena::Fixture fixture{.map = "(2)the-right-strategy", .opponent = "wc2-land-attack"};
};

TEST_F(RealEngine, CheckPassesAndLeavesTheDataFolderAlone) {
  const auto listing = "find " + quoted(venue.stratagus.data) + " -printf '%p %s %T@\\n' | sort";
  const auto before = shell(listing).out;
  const auto exit =
      shell("HOME=" + quoted(folder.path()) + " " + quoted(JALAD_PROGRAM) + " wargus check --json");
  EXPECT_TRUE(exit.json()["ok"].boolean()) << exit.out;
  EXPECT_TRUE(shell(listing).out == before);
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST_F(RealEngine, TheBundledRulesAreTheEngines) {
  const auto found = stratagus_bridge::read_rules(venue.stratagus);
  if (!found.data().origin.starts_with("Wargus 3.3.2 ")) GTEST_SKIP() << found.data().origin;
  EXPECT_EQ(found.hash(), rules().hash());
}

TEST_F(RealEngine, TheSeedDecidesTheGame) {
  fixture.max_cycles = game::Cycle(9000);
  const auto first = play().state_hash;
  EXPECT_EQ(play().state_hash, first);
  fixture.seed = 2;
  EXPECT_NE(play().state_hash, first);
}

TEST_F(RealEngine, WinsAsOrcAndEveryOrderLeadsBackToADemonstration) {
  fixture.slots = {1, 0};
  fixture.trace = folder / "game.jsonl.zst";
  const auto report = play();
  EXPECT_EQ(report.result, Result::win);
  EXPECT_GT(report.produced.at("unit-grunt"), 10);
  auto words = vocabulary();
  const auto orders = traces::provenance(traces::read_trace(fixture.trace, words));
  ASSERT_GT(orders.size(), 100);
  for (const auto& order : orders) {
    const auto& command = order.order.command;
    EXPECT_EQ(command.origin.empty(), command.layer == "plan");
    if (command.layer == "reflex") continue;
    ASSERT_FALSE(order.links.empty()) << "cycle " << order.cycle.count();
    for (const auto& link : order.links) {
      EXPECT_EQ(link.retrieval.chosen, link.behavior.name);
      EXPECT_TRUE(link.behavior.demonstration || link.behavior.derived);
    }
  }
}

TEST_F(RealEngine, WinsThroughTheForestWithBothSlotsOurs) {
  fixture = {.map = "forest-wall", .opponent = "idle"};
  EXPECT_EQ(play().result, Result::win);
}

TEST_F(RealEngine, StockWargusPlaysTheReplayToTheSameEnd) {
  fixture.replay = folder / "wc2/game.log";
  fixture.trace = folder / "game.jsonl";
  const auto report = play();
  ASSERT_EQ(report.result, Result::win);
  auto words = vocabulary();
  const auto last = traces::read_trace(fixture.trace, words).frames.back().state;
  const game::View view(last, rules(), 0);
  int health = 0;
  for (const auto* unit : view.own()) health += unit->hit_points;

  support::write_file(
      folder / "start.lua",
      fmt::format("LAST_CYCLE = {}\n{}", report.cycles.count(),
                  support::read_text(support::bundled("tests/stratagus_bridge/playback.lua"))));
  const auto exit =
      shell(fmt::format("SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout 300 stdbuf -oL {} -d "
                        "{} -u {} -g -b -c {}",
                        quoted(venue.stratagus.program), quoted(venue.stratagus.data),
                        quoted(folder.path()), quoted(folder / "start.lua")));
  EXPECT_THAT(exit.out,
              testing::HasSubstr(fmt::format("opponents 0, units {}, health {}, gold {}\n",
                                             view.own().size(), health, view.me().stock.gold)));
}

/// Once the first wave is well on its way, kills it and half of the workers.
struct Setback {
  void operator()(game::Engine& engine) {
    const game::View view(engine.state(), rules(), slot);
    const auto army = behaviors::UnitClass(rules(), "army").own(view);
    const auto workers = behaviors::UnitClass(rules(), "worker").own(view);
    const int afield = game::count_if(
        army, [&](const game::Unit& unit) { return steps(unit.tile, view.home()) > 20; });
    if (workers_before == 0 && afield >= 8) {
      workers_before = static_cast<int>(workers.size());
      for (const auto* unit : army) doomed.insert(unit->id);
      for (std::size_t i = 0; i < workers.size(); i += 2) doomed.insert(workers[i]->id);
    }
    // A worker in the mine cannot be hurt until it comes out.
    std::erase_if(doomed, [&](game::UnitId id) { return view.find(id) == nullptr; });
    for (const auto id : doomed) engine.kill(id);
    if (workers_before > 0)
      fewest_workers = std::min(fewest_workers, static_cast<int>(workers.size()));
    workers_after = static_cast<int>(workers.size());
  }

  int slot = 0;
  std::set<game::UnitId> doomed;
  int workers_before = 0;
  int fewest_workers = 1000;
  int workers_after = 0;
};

TEST_F(RealEngine, RebuildsAndWinsAfterLosingItsFirstWaveAndHalfItsWorkers) {
  for (const int slot : {0, 1}) {
    Setback setback{slot};
    fixture.slots = {slot, 1 - slot};
    fixture.on_beat = std::ref(setback);
    const auto report = play();
    EXPECT_EQ(report.result, Result::win) << "slot " << slot;
    EXPECT_GT(setback.workers_before, 10);
    EXPECT_LE(setback.fewest_workers, setback.workers_before / 2 + 1);
    EXPECT_GE(setback.workers_after, setback.workers_before - 1);
    fmt::print("slot {}: workers {}, then {}, at last {}; over at cycle {}\n", slot,
               setback.workers_before, setback.fewest_workers, setback.workers_after,
               report.cycles.count());
  }
}

TEST_F(RealEngine, OneDemonstrationAlonePlaysItsOwnStrategy) {
  const auto produced = [&](const std::string& name) {
    venue.case_base = folder / (name + ".db");
    arena::learn_into(venue.case_base,
                      {support::bundled("data/demonstrations/" + name + ".jsonl.zst")}, rules(),
                      *venue.methods.features.get("standard"));
    return play().produced;
  };
  auto melee = produced("soldier-rush");
  auto ranged = produced("ranged-siege");
  auto towers = produced("tower-defense");
  EXPECT_GT(melee["unit-footman"], 10);
  EXPECT_EQ(melee["unit-archer"] + melee["unit-ballista"] + melee["unit-human-guard-tower"], 0);
  EXPECT_GT(ranged["unit-archer"], ranged["unit-footman"]);
  EXPECT_GT(ranged["unit-ballista"], 0);
  EXPECT_EQ(ranged["unit-human-guard-tower"], 0);
  EXPECT_GE(towers["unit-human-guard-tower"], 3);
}

}  // namespace
}  // namespace jalad::tests
