#pragma once

#include <optional>
#include <string>

#include "arena/arena.h"
#include "simulator/simulator.h"

namespace jalad::arena {

/// How fast one engine is on one map.
struct Pace {
  double cycles_a_second = 0;  ///< Alone, playing back its own recording, from the first cycle on.
  double games_a_minute = 0;   ///< With the agent playing, one at a time.
  /// The time of the recorded game over that of its playback, both with the engine's start.
  std::optional<double> bridge_overhead;

  void fields(auto&& visit) {
    visit("cycles_a_second", cycles_a_second);
    visit("games_a_minute", games_a_minute);
    visit("bridge_overhead", bridge_overhead);
  }
};

/// Each time is the least of `repeats` runs.
Pace measure_pace(Arena& arena, const std::string& map, int repeats);

/// The built-in engine with `camps` alike groups of 40 units, which have been told to gather and to
/// fight.
simulator::Simulator crowd(const game::Rules& rules, int camps, int seed = 1);
/// A crowd is busy for this long.
constexpr int crowd_beats = 60;
/// The cost of a cycle with 400 units over that with 40.
double measure_crowding(const game::Rules& rules, int repeats);

/// The built-in engine with two armies of `units` in all, 50 abreast, which have been told to
/// attack-move through each other.
simulator::Simulator clash(const game::Rules& rules, int units);
/// The cost of a clash of 2,000 units over that of 1,000.
double measure_doubling(const game::Rules& rules, int repeats);

/// What a game of the agent takes, with its trace, in megabytes.
struct Footprint {
  int cycles = 0;
  double memory = 0;  ///< The peak of the whole process so far.
  double trace = 0;

  void fields(auto&& visit) {
    visit("cycles", cycles);
    visit("memory_mb", memory);
    visit("trace_mb", trace);
  }
};

Footprint measure_footprint(Arena& arena);

}  // namespace jalad::arena
