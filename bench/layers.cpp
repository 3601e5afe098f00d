// What the reflexes and the squads cost a beat, on the built-in engine.

#include <benchmark/benchmark.h>

#include <numeric>

#include "reflexes/reflexes.h"
#include "simulator/simulator.h"
#include "tactics/squads.h"
#include "wargus_files/map_file.h"
#include "wargus_files/map_paths.h"

namespace jalad {
namespace {

constexpr int beats = 400;
constexpr int squad_count = 4;
/// A beat is quiet while no enemy is this near to a soldier of ours.
constexpr int quiet_distance = 25;

/// long-march, with so many units on each side: a fifth are workers, and two are towers.
game::State crowded_map(const game::Rules& rules, int units) {
  auto map = wargus_files::read_map(wargus_files::find_map("long-march", {}), rules).start;
  for (const int slot : {0, 1}) {
    const game::View view(map, rules, slot);
    const auto race = view.me().race;
    const int present = static_cast<int>(view.own().size());
    const auto passable = game::passable_tiles(view);
    const auto distances = game::walk_distances(passable, {game::Box{view.home()}.grown(3)});
    std::vector<game::Tile> places;
    passable.for_each([&](game::Tile tile) {
      bool open = distances[tile] > 1 && (tile.x + tile.y) % 2 == 0;
      game::Box{tile, 2}.for_each(
          [&](game::Tile near) { open = open && passable.at(near, 0) != 0; });
      if (open) places.push_back(tile);
    });
    std::stable_sort(places.begin(), places.end(),
                     [&](auto a, auto b) { return distances[a] < distances[b]; });
    const std::array roles{"worker", "melee", "ranged", "melee", "cavalry"};
    for (int i = present; i < units; ++i) {
      const bool tower = i >= units - 2;
      const auto type =
          rules.resolve(tower ? "guard-tower" : roles.at(i % roles.size()), race).value();
      map.units.push_back(
          {.type = type, .owner = slot, .tile = places.at(tower ? i + 40 * (units - i) : i)});
    }
  }
  return map;
}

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
  const auto map = crowded_map(rules, static_cast<int>(run.range(0)));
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
