// The built-in engine, alone and with players.

#include <benchmark/benchmark.h>

#include <numeric>

#include "arena/arena.h"
#include "arena/measures/speed.h"
#include "behaviors/parse.h"
#include "game/spatial.h"
#include "stratagus_bridge/files/map_file.h"
#include "stratagus_bridge/files/map_paths.h"

namespace jalad::bench {
namespace {

benchmark::Counter rate(long count) {
  return {static_cast<double>(count), benchmark::Counter::kIsRate};
}

/// The argument is the number of camps of 40 units.
void crowd(benchmark::State& state) {
  const auto rules = game::Rules::bundled();
  const auto start = arena::crowd(rules, static_cast<int>(state.range()));
  while (state.KeepRunning()) {
    state.PauseTiming();
    auto engine = start;
    state.ResumeTiming();
    for (int beat = 0; beat < arena::crowd_beats; ++beat) engine.advance({});
  }
  state.counters["cycles"] = rate(state.iterations() * arena::crowd_beats * game::beat.count());
}
BENCHMARK(crowd)->Arg(1)->Arg(10)->Unit(benchmark::kMillisecond);

void agent_game(benchmark::State& state, const char* map) {
  const auto rules = game::Rules::bundled();
  arena::Arena arena(rules, {.config = {.rehearsal = {.enabled = false}}});
  arena.knowledge(arena::agent_name);
  long cycles = 0;
  while (state.KeepRunning())
    cycles += arena.play({.map = map, .opponent = "knight-rush"}).cycles.count();
  state.counters["cycles"] = rate(cycles);
}
BENCHMARK_CAPTURE(agent_game, small, "forest-wall")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(agent_game, large, "long-march")->Unit(benchmark::kMillisecond);

/// The whole agent's time for a beat on the largest map. With `text`, that is all its cases.
void decisions(benchmark::State& state, const char* text) {
  const auto rules = game::Rules::bundled();
  arena::Arena arena(rules, {.config = {.rehearsal = {.enabled = false}}});
  casebase::Snapshot cases{behaviors::Vocabulary(rules)};
  cases.add(behaviors::parse_library(text, "the cases", cases.vocabulary));
  const auto knowledge =
      cases.cases.empty() ? arena.knowledge(arena::agent_name) : arena.prepare(cases);
  int seed = 0;
  double p99 = 0;
  double worst = 0;
  while (state.KeepRunning()) {
    const auto times = arena
                           .play({.map = "long-march",
                                  .opponent = "knight-rush",
                                  .seed = ++seed,
                                  .knowledge = knowledge})
                           .decision_ms;
    p99 = std::max(p99, times.at(times.size() * 99 / 100));
    worst = std::max(worst, times.back());
  }
  state.counters["highest_p99_ms"] = p99;
  state.counters["worst_ms"] = worst;
}
BENCHMARK_CAPTURE(decisions, bundled, "")->Iterations(10)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(decisions, looking_ahead,
                  "behavior bare for win { parallel { maintain have(24, melee) repeat until "
                  "enemies(all) == 0 { attack all with 12 army reinforce 4 } } }")
    ->Iterations(10)
    ->Unit(benchmark::kMillisecond);

/// The agent's time for a new opening, and for the whole rest of a game with that opening known.
void rehearsals(benchmark::State& state, const char* map) {
  const auto rules = game::Rules::bundled();
  const auto seconds = [](const arena::Report& report) {
    return std::accumulate(report.decision_ms.begin(), report.decision_ms.end(), 0.0) / 1000;
  };
  while (state.KeepRunning()) {
    arena::Arena arena(rules, {});
    state.counters["opening_s"] =
        seconds(arena.play({.map = map, .opponent = "idle", .max_cycles = game::beat}));
    double longest = 0;
    for (const char* opponent : {"soldier-rush", "knight-rush", "balanced", "veterans", "air"})
      longest = std::max(longest, seconds(arena.play({.map = map, .opponent = opponent})));
    state.counters["longest_rest_s"] = longest;
  }
}
BENCHMARK_CAPTURE(rehearsals, long_march, "long-march")->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(rehearsals, deep_woods, "deep-woods")->Iterations(1)->Unit(benchmark::kSecond);

void read_map(benchmark::State& state) {
  const auto rules = game::Rules::bundled();
  const auto file = wargus_files::find_map("long-march", {});
  while (state.KeepRunning()) benchmark::DoNotOptimize(wargus_files::read_map(file, rules));
}
BENCHMARK(read_map)->Unit(benchmark::kMillisecond);

void walk_distances(benchmark::State& state) {
  const auto rules = game::Rules::bundled();
  const auto map = wargus_files::read_map(wargus_files::find_map("long-march", {}), rules).start;
  const game::View view(map, rules, 0);
  while (state.KeepRunning())
    benchmark::DoNotOptimize(game::walk_distances(view.terrain().open(), {{view.home()}}));
}
BENCHMARK(walk_distances)->Unit(benchmark::kMicrosecond);

}  // namespace
}  // namespace jalad::bench
