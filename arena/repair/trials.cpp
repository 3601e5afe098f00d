#include "arena/repair/trials.h"

#include "analysis/diagnosis/diagnosis.h"
#include "arena/repair/keep_list.h"
#include "behaviors/print.h"
#include "stratagus_bridge/files/map_paths.h"
#include "support/fields.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/json_lines.h"
#include "support/parallel.h"

namespace jalad::arena {
namespace {

/// A finding's later fixes are a little less likely to be the right ones.
constexpr double later_fix_factor = 0.9;

int merit_of(const diagnosis::AbstractTrace& game, const game::Rules& rules) {
  int sum = 0;
  const auto add = [&](const std::vector<diagnosis::UnitEvent>& events, bool own) {
    for (const auto& event : events) {
      const auto& cost = rules[rules.id(event.type)].cost;
      if ((event.owner == game.header.slot()) == own) sum += cost.gold + cost.wood;
    }
  };
  add(game.units, true);
  add(game.kills, false);
  return sum;
}

}  // namespace

Trials::Trials(Arena& arena, const diagnosis::Catalog& catalog, const support::Path& file, int jobs)
    : arena_(arena),
      catalog_(catalog),
      jobs_(jobs),
      setting_(support::Hash()
                   .add(support::version())
                   .add(arena.engine_name())
                   .add(arena.rules().whole_hash())
                   .add(support::to_json(arena.venue().config).dump())
                   .add(catalog.text)
                   .hex()),
      path_(file) {
  if (!std::filesystem::exists(file)) return;
  // It is written again without a line that was cut short, which the next would run on from.
  support::write_file(file, support::read_json_lines(file, [&](const support::Json& json) {
                        const auto trial = support::from_json<Trial>(json);
                        known_[trial.key] = trial;
                      }));
}

Trial Trials::play(Fixture game) const {
  diagnosis::Detector detector(catalog_, game.knowledge->cases.vocabulary);
  game.sinks.push_back(&detector);
  Trial trial;
  try {
    trial.won = arena_.play(game).result == game::Result::win;
  } catch (const support::EngineError& error) {
    // Otherwise a game that always crashes would stop every resumption.
    if (const auto& warn = arena_.venue().warn)
      warn(fmt::format("the game on {} with seed {} counts as not won: {}", game.map, game.seed,
                       error.what()));
    return trial;
  }
  trial.merit = merit_of(detector.trace(), arena_.rules());
  if (trial.won) return trial;
  for (const auto& finding : diagnose(detector).findings) {
    double factor = finding.weight;
    for (const auto& proposal : finding.fixes) {
      const auto& remedy = proposal.remedy;
      if (!remedy.fix.drive.empty()) continue;  // Only the cases are improved.
      const auto step = step_acted_on(remedy);
      const auto kind =
          fmt::format("{} {} {}", remedy.fix.name, remedy.behavior, step.value_or(""));
      trial.suggestions.push_back({kind, finding.pattern, remedy.fix.description, proposal.after,
                                   factor * proposal.share, step});
      factor *= later_fix_factor;
    }
  }
  return trial;
}

std::vector<Trial> Trials::play(const casebase::Snapshot& cases,
                                const std::vector<Fixture>& games) {
  const auto knowledge = arena_.prepare(cases);
  const auto common = support::Hash().add(setting_).add(to_text(cases.library()));
  std::vector<Trial> trials(games.size());
  std::mutex mutex;
  support::in_parallel(games.size(), jobs_, [&](std::size_t index) {
    auto game = games[index];
    const auto map = wargus_files::find_map(game.map, arena_.venue().stratagus.data);
    auto hash = common;
    hash.add(wargus_files::map_hash(map)).add(game.opponent);
    if (const auto rival = arena_.knowledge(game.opponent))
      hash.add(to_text(rival->cases.library()));
    for (const int number : {game.slots[0], game.slots[1], game.seed, game.difficulty.value_or(0),
                             game.max_cycles.count()})
      hash.add(number);
    if (game.difficulty == 0) hash.add("easy");
    if (game.fog) hash.add("fog");
    if (game.resources) hash.add(support::name_of(*game.resources));
    std::unique_lock lock(mutex);
    if (!known_.contains(hash.hex())) {
      lock.unlock();
      game.knowledge = knowledge;
      auto trial = play(game);
      trial.key = hash.hex();
      lock.lock();
      support::append_json_line(path_, support::to_json(trial));
      known_[hash.hex()] = std::move(trial);
    }
    trials[index] = known_[hash.hex()];
  });
  return trials;
}

}  // namespace jalad::arena
