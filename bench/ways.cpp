// The time that a player takes for a beat, by its number of units, on the built-in engine.

#include <benchmark/benchmark.h>

#include "arena/arena.h"
#include "arena/opponents/players.h"
#include "bench/crowded_map.h"
#include "game/legality.h"
#include "planexec/agent/agent.h"
#include "planexec/reflexes/linking.h"
#include "simulator/simulator.h"

namespace jalad::bench {
namespace {

/// Short, so that the number of units stays what it was.
constexpr int beats = 100;

void cycle_time(benchmark::State& run, const std::string& name) {
  using Clock = std::chrono::steady_clock;
  const auto rules = game::Rules::bundled();
  arena::Arena arena(rules, {.config = {.rehearsal = {.enabled = false}}});
  const auto knowledge = arena.knowledge(name);
  const auto drives =
      std::make_shared<reflexes::Program>(reflexes::ReflexConfig(), behaviors::Vocabulary(rules));
  const auto map = crowded_map(rules, static_cast<int>(run.range()), 0);
  std::vector<double> times;
  for (int seed = 1; run.KeepRunning(); ++seed) {
    simulator::Simulator engine(rules, map, {0, 1}, seed);
    const auto player = knowledge ? std::make_unique<agent::Agent>(
                                        knowledge, tactics::TacticsConfig(), seed, drives)
                                  : opponents::make_player(name, seed);
    for (int beat = 0; beat < beats; ++beat) {
      const game::View view(engine.state(), rules, 0);
      const auto start = Clock::now();
      auto commands = player->act(view);
      times.push_back(std::chrono::duration<double, std::micro>(Clock::now() - start).count());
      game::Referee referee(view);
      std::vector<game::Order> orders;
      for (auto& command : commands) {
        if (!referee.refusal(command.order)) orders.push_back(std::move(command.order));
      }
      engine.advance(orders);
    }
  }
  std::sort(times.begin(), times.end());
  run.counters["units"] = static_cast<double>(run.range());
  run.counters["median_us"] = times.at(times.size() / 2);
}

void sizes(benchmark::internal::Benchmark* cases) {
  for (const int units : {2, 10, 25, 50, 100, 150, 200}) cases->Arg(units);
  cases->Iterations(10)->Unit(benchmark::kMillisecond);
}
BENCHMARK_CAPTURE(cycle_time, fsm, "rush-fsm")->Apply(sizes);
BENCHMARK_CAPTURE(cycle_time, bdi, "rush-bdi")->Apply(sizes);
BENCHMARK_CAPTURE(cycle_time, hybrid, "rush-hybrid")->Apply(sizes);
BENCHMARK_CAPTURE(cycle_time, cases, arena::agent_name)->Apply(sizes);

}  // namespace
}  // namespace jalad::bench
