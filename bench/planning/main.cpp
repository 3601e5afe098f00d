// Measures how soon the agent meets goals that it has no case for.
// usage: jalad_planning profile                      prints a performance profile, as JSON
//        jalad_planning ENGINE GOAL THINK MAP...     prints the cycle at which it is met on each

#include <fmt/format.h>

#include <cmath>
#include <iostream>
#include <thread>

#include "arena/arena.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "stratagus_bridge/discovery.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/parallel.h"

namespace jalad::bench {
namespace {

constexpr game::Cycle longest{250'000};

/// The goal is all that its case for winning asks for. It gives `longest` if it is not met by then.
int time_to_meet(const game::Rules& rules, const arena::Venue& venue, const std::string& goal,
                 const std::string& map) {
  arena::Arena arena(rules, venue);
  casebase::Snapshot cases{behaviors::Vocabulary(rules)};
  cases.add(
      behaviors::parse_library(fmt::format("goal mixed means count(cavalry) >= 4 and count(siege) "
                                           ">= 2 behavior asking for win {{ achieve {} }}",
                                           goal),
                               "the goal", cases.vocabulary));
  const auto success =
      cases.vocabulary.success(behaviors::parse_goal(goal, "the goal", cases.vocabulary));
  bool met = false;
  return arena
      .play({.map = map,
             .opponent = "idle",
             .max_cycles = longest,
             .on_beat =
                 [&](const game::Engine& engine) {
                   met = cases.vocabulary.holds(success, {engine.state(), rules, 0});
                 },
             .knowledge = arena.prepare(cases),
             .left = [&] { return met; }})
      .cycles.count();
}

int cores() { return static_cast<int>(std::thread::hardware_concurrency()); }

/// On the built-in engine. Each search takes all its steps in the first beat.
lookahead::Profile measure_profile(const game::Rules& rules) {
  const std::vector<int> budgets{0, 10, 20, 40, 70, 100, 150, 200, 300, 500, 1000, 2000};
  const std::vector<std::string> goals{
      "have(8, melee)",   "have(12, ranged)", "have(3, guard-tower)",     "have(3, siege)",
      "have(8, cavalry)", "have(2, flyer)",   "research(melee-damage-2)", "mixed"};
  const std::vector<std::string> maps{"forest-wall", "ridge-gap",   "homestead",
                                      "two-fords",   "rich-glades", "long-march"};

  std::vector<std::vector<int>> times(goals.size() * maps.size());
  support::in_parallel(times.size(), cores(), [&](std::size_t problem) {
    for (const int steps : budgets) {
      arena::Venue venue;
      auto& planning = venue.config.planner.planning;
      planning.think = 1'000'000;
      planning.profile = {{0, 0}};
      if (steps > 0) planning.profile.push_back({steps, 0});
      times[problem].push_back(
          time_to_meet(rules, venue, goals[problem / maps.size()], maps[problem % maps.size()]));
    }
  });

  lookahead::Profile profile;
  for (std::size_t i = 0; i < budgets.size(); ++i) {
    double sum = 0;
    for (const auto& own : times)
      sum += 100.0 * own[i] / *std::min_element(own.begin(), own.end()) - 100;
    profile.push_back({budgets[i], std::round(10 * sum / static_cast<double>(times.size())) / 10});
  }
  return profile;
}

void run(const std::vector<std::string>& words) {
  const auto rules = game::Rules::bundled();
  if (words == std::vector<std::string>{"profile"})
    return fmt::print("{}", support::to_json(measure_profile(rules)).pretty(1));
  if (words.size() < 4)
    throw support::InputError(
        "give 'profile', or ENGINE GOAL THINK MAP..., with THINK a number or 'off'");

  arena::Venue venue{words[0],
                     stratagus_bridge::find_installed({support::environment("JALAD_STRATAGUS"),
                                                       support::environment("JALAD_WARGUS_DATA")})};
  auto& planning = venue.config.planner.planning;
  planning.look_ahead = words[2] != "off";
  if (planning.look_ahead) planning.think = std::stoi(words[2]);
  std::vector<int> times(words.size() - 3);
  support::in_parallel(times.size(), cores(), [&](std::size_t i) {
    times[i] = time_to_meet(rules, venue, words[1], words[i + 3]);
  });
  fmt::print("{} {}\n", words[2], fmt::join(times, " "));
}

}  // namespace
}  // namespace jalad::bench

int main(int argc, char** argv) {
  try {
    jalad::bench::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "jalad_planning: " << error.what() << '\n';
    return 2;
  }
}
