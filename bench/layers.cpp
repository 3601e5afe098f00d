// What the reflexes and the squads cost a beat, on the built-in engine.

#include <benchmark/benchmark.h>

#include <numeric>

#include "bench/crowded_map.h"
#include "planexec/reflexes/reflexes.h"
#include "planexec/tactics/squads.h"
#include "simulator/simulator.h"

namespace jalad {
namespace {

constexpr int beats = 400;
constexpr int squad_count = 4;
/// A beat is quiet while no enemy is this near to a soldier of ours.
constexpr int quiet_distance = 25;

bool is_quiet(const game::View& view) {
  for (const auto* own : view.own()) {
    for (const auto* enemy : view.enemies()) {
      if (steps(own->tile, enemy->tile) <= quiet_distance) return false;
    }
  }
  return true;
}

/// Four squads cross the map and storm the enemy's base. The arguments are the units on each side,
/// and whether there is level of detail.
void layers(benchmark::State& run) {
  using Clock = std::chrono::steady_clock;
  const auto rules = game::Rules::bundled();
  const auto program =
      std::make_shared<reflexes::Program>(reflexes::ReflexConfig(), behaviors::Vocabulary(rules));
  const auto map = bench::crowded_map(rules, static_cast<int>(run.range(0)), 2);
  const tactics::TacticsConfig config{.level_of_detail = run.range(1) != 0};
  std::vector<double> both;
  std::vector<double> quiet;
  int seed = 0;
  while (run.KeepRunning()) {
    simulator::Simulator engine(rules, map, {0, 1}, ++seed);
    reflexes::Reflexes reflexes(program);
    tactics::Squads squads;
    for (int beat = 0; beat < beats && !game::result_for(0, engine.state(), rules); ++beat) {
      const game::View view(engine.state(), rules, 0);
      std::vector<behaviors::Mission> missions;
      for (int id = 1; id <= squad_count; ++id)
        missions.push_back({id, id,
                            game::ids(game::only(view.own(),
                                                 [&](const game::Unit& unit) {
                                                   return view.type(unit).is_soldier() &&
                                                          static_cast<int>(unit.id) % squad_count ==
                                                              id - 1;
                                                 })),
                            "all"});
      traces::Events events;
      const auto start = Clock::now();
      auto commands = reflexes.act(view, {}, events);
      const auto between = Clock::now();
      for (auto& command : squads.act(view, missions, config, &events))
        commands.push_back(std::move(command));
      const auto end = Clock::now();
      both.push_back(std::chrono::duration<double, std::milli>(end - start).count());
      if (is_quiet(view))
        quiet.push_back(std::chrono::duration<double, std::milli>(end - between).count());
      std::vector<game::Order> orders;
      orders.reserve(commands.size());
      for (auto& command : commands) orders.push_back(std::move(command.order));
      engine.advance(orders);
    }
  }
  std::sort(both.begin(), both.end());
  run.counters["p50_ms"] = both.at(both.size() / 2);
  run.counters["p99_ms"] = both.at(both.size() * 99 / 100);
  run.counters["quiet_share"] = 1.0 * quiet.size() / both.size();
  run.counters["quiet_squads_ms"] = std::accumulate(quiet.begin(), quiet.end(), 0.0) / quiet.size();
}
BENCHMARK(layers)->ArgsProduct({{100, 200}, {1, 0}})->Iterations(10)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace jalad
