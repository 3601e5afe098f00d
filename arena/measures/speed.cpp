#include "arena/measures/speed.h"

#include <sys/resource.h>

#include "stratagus_bridge/files/map_paths.h"
#include "support/clock.h"
#include "support/temporary_folder.h"
#include "traces/reader.h"

namespace jalad::arena {
namespace {

using game::OrderKind;
using game::Tile;
using support::Clock;

constexpr auto first_player = "soldier-rush";
constexpr auto second_player = "knight-rush";
constexpr game::Cycle long_game{30'000};
constexpr int agent_games = 2;
constexpr double megabyte = 1e6;

using support::seconds_since;

double least_of(int repeats, const std::function<double()>& measure) {
  double least = measure();
  while (--repeats > 0) least = std::min(least, measure());
  return least;
}

Pace playback_of_orders(Arena& arena, Fixture fixture, int repeats) {
  const support::TemporaryFolder folder;
  fixture.trace = folder / "game.jsonl";
  const auto report = arena.play(fixture);
  behaviors::Vocabulary vocabulary(arena.rules());
  std::vector<std::vector<game::Order>> orders;
  for (const auto& frame : traces::read_trace(fixture.trace, vocabulary).frames)
    orders.push_back(accepted_orders(frame.events));
  orders.pop_back();
  const double seconds = least_of(repeats, [&] {
    const auto engine = arena.make_engine(
        {wargus_files::find_map(fixture.map, {}), {{{0, ""}, {1, ""}}}, fixture.seed});
    const auto start = Clock::now();
    for (const auto& beat : orders) engine->advance(beat);
    const double taken = seconds_since(start);
    if (game::state_hash(engine->state(), arena.rules()) != report.state_hash)
      throw support::EngineError("the built-in engine played its recording to another end");
    return taken;
  });
  return {report.cycles.count() / seconds};
}

Pace native_playback(Arena& arena, Fixture fixture, int repeats) {
  const support::TemporaryFolder folder;
  fixture.replay = folder / "game.log";
  // By turns, so that a busy spell of the machine falls on both.
  double through_bridge = std::numeric_limits<double>::max();
  double alone = through_bridge;
  double fastest = 0;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    const auto report = arena.play(fixture);
    through_bridge = std::min(through_bridge, report.wall_seconds);
    const auto launch = Clock::now();
    stratagus_bridge::Session session(arena.venue().stratagus, "playback",
                                      fmt::format("last_cycle = {}", report.cycles.count()),
                                      support::read_text(fixture.replay));
    session.receive();
    const auto start = Clock::now();
    const auto cycles = session.receive()["cycle"].number();
    fastest = std::max(fastest, cycles / seconds_since(start));
    alone = std::min(alone, seconds_since(launch));
  }
  return {.cycles_a_second = fastest, .bridge_overhead = through_bridge / alone};
}

}  // namespace

Pace measure_pace(Arena& arena, const std::string& map, int repeats) {
  const Fixture recorded{
      .map = map, .player = first_player, .opponent = second_player, .max_cycles = long_game};
  auto pace = (arena.engine_kind().can.replays ? native_playback : playback_of_orders)(
      arena, recorded, repeats);
  arena.knowledge(agent_name);  // A tournament reads the cases once.
  double seconds = 0;
  for (int slot = 0; slot < agent_games; ++slot) {
    seconds += least_of(repeats, [&] {
      return arena
          .play({.map = map,
                 .opponent = second_player,
                 .slots = {slot, 1 - slot},
                 .max_cycles = long_game})
          .wall_seconds;
    });
  }
  pace.games_a_minute = agent_games * 60 / seconds;
  return pace;
}

simulator::Simulator crowd(const game::Rules& rules, int camps, int seed) {
  constexpr int map_side = 128;
  constexpr int plot = 32;
  game::State map{.terrain = std::make_shared<game::Terrain>(
                      game::Grid(map_side, map_side, game::Ground::land)),
                  .players = {{0, game::Race::human}, {1, game::Race::orc}}};
  std::vector<game::Order> orders;
  for (int camp = 0; camp < camps; ++camp) {
    const Tile corner{camp % (map_side / plot) * plot, camp / (map_side / plot) * plot};
    const auto add = [&](const char* role, int owner, Tile place) {
      map.units.push_back(
          {.type = rules.require(role, owner == 1 ? game::Race::orc : game::Race::human),
           .owner = owner,
           .tile = corner + place,
           .amount = owner == game::neutral_slot ? 100'000 : 0});
      return game::UnitId(map.units.size());
    };
    const auto mine = add("unit-gold-mine", game::neutral_slot, {1, 1});
    add("hall", 0, {10, 1});
    for (int i = 0; i < 14; ++i)
      orders.push_back(
          {.kind = OrderKind::harvest, .actors = {add("worker", 0, {i, 6})}, .target = mine});
    for (int i = 0; i < 24; ++i) {
      const int owner = i % 2;
      const int depth = i / 12;
      orders.push_back({.kind = OrderKind::attack,
                        .actors = {add(depth == 0 ? "melee" : "ranged", owner,
                                       {owner == 0 ? 7 - depth : 24 + depth, 18 + i % 12 / 2})},
                        .tile = corner + Tile{15, 20}});
    }
  }
  simulator::Simulator engine(rules, map, {0, 1}, seed);
  engine.advance(orders);
  return engine;
}

double measure_crowding(const game::Rules& rules, int repeats) {
  // Over several seeds, or the processor would learn the one small scene by heart.
  constexpr int seeds = 20;
  const auto cost = [&](int camps) {
    return least_of(repeats, [&] {
      double seconds = 0;
      for (int seed = 1; seed <= seeds; ++seed) {
        auto engine = crowd(rules, camps, seed);
        const auto start = Clock::now();
        for (int beat = 0; beat < crowd_beats; ++beat) engine.advance({});
        seconds += seconds_since(start);
      }
      return seconds;
    });
  };
  return cost(10) / cost(1);
}

simulator::Simulator clash(const game::Rules& rules, int units) {
  constexpr int map_side = 128;
  constexpr int abreast = 50;
  constexpr int front = 49;
  game::State map{.terrain = std::make_shared<game::Terrain>(
                      game::Grid(map_side, map_side, game::Ground::land)),
                  .players = {{0, game::Race::human}, {1, game::Race::orc}}};
  const auto across = [](Tile tile) { return Tile{map_side - 1 - tile.x, tile.y}; };
  std::vector<game::Order> orders;
  for (const auto& player : map.players) {
    for (int i = 0; i < units / 2; ++i) {
      const Tile west{front - i / abreast, (map_side - abreast) / 2 + i % abreast};
      const Tile tile = player.slot == 0 ? west : across(west);
      map.units.push_back({.type = rules.require(i % 3 == 2 ? "ranged" : "melee", player.race),
                           .owner = player.slot,
                           .tile = tile});
      orders.push_back({.kind = OrderKind::attack,
                        .actors = {game::UnitId(map.units.size())},
                        .tile = across(tile)});
    }
  }
  simulator::Simulator engine(rules, map, {0, 1}, 1);
  engine.advance(orders);
  return engine;
}

double measure_doubling(const game::Rules& rules, int repeats) {
  constexpr int beats = 100;
  const auto cost = [&](int units) {
    auto engine = clash(rules, units);
    const auto start = Clock::now();
    for (int beat = 0; beat < beats; ++beat) engine.advance({});
    return seconds_since(start);
  };
  // By turns, so that a busy spell of the machine falls on both.
  double fewer = std::numeric_limits<double>::max();
  double more = fewer;
  for (int repeat = 0; repeat < repeats; ++repeat) {
    fewer = std::min(fewer, cost(1000));
    more = std::min(more, cost(2000));
  }
  return more / fewer;
}

Footprint measure_footprint(Arena& arena) {
  const support::TemporaryFolder folder;
  const auto trace = folder / "game.jsonl.zst";
  Footprint footprint;
  // Few games last so long. The agent's against itself are the likeliest to.
  for (int seed = 1; seed <= 20 && footprint.cycles < long_game.count(); ++seed) {
    footprint.cycles = arena
                           .play({.map = "long-march",
                                  .opponent = agent_name,
                                  .seed = seed,
                                  .max_cycles = long_game,
                                  .trace = trace})
                           .cycles.count();
  }
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  footprint.memory = static_cast<double>(usage.ru_maxrss) * 1024 / megabyte;
  footprint.trace = static_cast<double>(std::filesystem::file_size(trace)) / megabyte;
  return footprint;
}

}  // namespace jalad::arena
