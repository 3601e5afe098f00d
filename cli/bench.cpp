#include "arena/measures/speed.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using support::Json;

constexpr std::array bench_maps{std::pair{"forest-wall", 32}, std::pair{"long-march", 128}};

std::string line(const std::string& engine, const arena::Pace& pace) {
  return fmt::format("  {:<20} {:>10.0f} cycles a second {:>8.1f} games a minute\n",
                     engine.substr(0, engine.find("-git")), pace.cycles_a_second,
                     pace.games_a_minute);
}

}  // namespace

Outcome bench(const Options& options) {
  const auto rules = options.load_rules();
  auto venue = options.venue();
  venue.config.rehearsal.enabled = false;  // It would measure the built-in engine twice over.
  arena::Arena builtin(rules, venue);
  const Progress progress;
  const auto footprint = arena::measure_footprint(builtin);  // First, as a peak never goes down.
  const double crowding = arena::measure_crowding(rules, options.repeats);
  const double doubling = arena::measure_doubling(rules, options.repeats);

  venue.engine = arena::real_engine;
  arena::Arena real(rules, venue);
  const auto real_name = venue.stratagus.program.empty() ? "" : real.engine_name();
  std::optional<double> engine_ratio;
  std::optional<double> games_ratio;
  std::optional<double> bridge_overhead;
  Json::Array maps;
  std::string text;
  for (const auto& [map, side] : bench_maps) {
    progress.show(static_cast<int>(maps.size()), bench_maps.size(), map);
    const auto ours = arena::measure_pace(builtin, map, options.repeats);
    auto& json = maps.emplace_back(
        Json::object({{"map", map}, {"side", side}, {"builtin", support::to_json(ours)}}));
    text += fmt::format("{0}, {1} by {1}\n{2}", map, side, line("builtin", ours));
    if (real_name.empty()) continue;
    const auto theirs = arena::measure_pace(real, map, options.repeats);
    const double cycles = ours.cycles_a_second / theirs.cycles_a_second;
    const double games = ours.games_a_minute / theirs.games_a_minute;
    engine_ratio = std::min(cycles, engine_ratio.value_or(cycles));
    games_ratio = std::min(games, games_ratio.value_or(games));
    bridge_overhead = std::max(bridge_overhead, theirs.bridge_overhead);
    json.set("stratagus", support::to_json(theirs));
    text +=
        line(real_name, theirs) + fmt::format(
                                      "  {:<20} {:>10.1f} times {:>18.1f} times\n  A game through "
                                      "the bridge takes {:.2f} times its playback.\n",
                                      "builtin is faster", cycles, games, *theirs.bridge_overhead);
  }
  text += fmt::format(
      "At ten times the units, a built-in cycle costs {:.1f} times as much.\n"
      "A battle of 2,000 units costs {:.1f} times as much as one of 1,000.\n"
      "A built-in game of {} cycles takes {:.0f} MB of memory, and its trace {:.2f} MB on "
      "disk.\n{}",
      crowding, doubling, footprint.cycles, footprint.memory, footprint.trace,
      real_name.empty()
          ? "To compare with the real game, set JALAD_STRATAGUS (see docs/wargus.md).\n"
          : "");
  return {Json::object({{"engine_ratio", support::to_json(engine_ratio)},
                        {"games_ratio", support::to_json(games_ratio)},
                        {"bridge_overhead", support::to_json(bridge_overhead)},
                        {"crowding", crowding},
                        {"doubling", doubling},
                        {"footprint", support::to_json(footprint)},
                        {"maps", std::move(maps)}}),
          text};
}

}  // namespace jalad::cli
