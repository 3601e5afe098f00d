#include "arena/measures/battles.h"

#include "arena/experiments/statistics.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "support/fields.h"
#include "support/parallel.h"

namespace jalad::cli {

using support::Json;

Outcome battles(const Options& options) {
  const auto rules = options.load_rules();
  const arena::Arena arena(rules, options.venue());
  std::vector<arena::Battle> all(options.battles);
  const Progress progress;
  std::atomic<int> done = 0;
  support::in_parallel(all.size(), options.jobs, [&](std::size_t index) {
    all[index] = arena::fight_battle(
        options.seed + static_cast<int>(index), arena.venue().config.tactics,
        [&](const game::Setup& setup) { return arena.make_engine(setup); }, rules);
    progress.show(++done, options.battles, "battles");
  });

  struct Tally {
    int battles = 0;
    int wins = 0;
    int health = 0;
  };
  std::map<int, Tally> by_size;
  Tally total;
  for (const auto& battle : all) {
    for (auto* tally : {&by_size[battle.size], &total})
      *tally = {tally->battles + 1, tally->wins + (battle.won ? 1 : 0),
                tally->health + battle.health_percent};
  }
  const auto line = [](const std::string& label, const Tally& tally) {
    const auto rate = arena::win_rate(tally.wins, tally.battles);
    return fmt::format("{:>6} {:>8} {:>5} {:>4.0f}% {:>4.0f} to {:>3.0f}% {:>+11}%\n", label,
                       tally.battles, tally.wins, 100 * rate.value, 100 * rate.low, 100 * rate.high,
                       tally.health / tally.battles);
  };
  std::string text = " units  battles  wins   won 95% interval  health left\n";
  for (const auto& [size, tally] : by_size) text += line(std::to_string(size), tally);
  return {Json::object({{"engine", arena.engine_name()},
                        {"battles", total.battles},
                        {"wins", total.wins},
                        {"win_rate", support::to_json(arena::win_rate(total.wins, total.battles))},
                        {"rows", support::to_json(all)}}),
          text + line("all", total)};
}

}  // namespace jalad::cli
