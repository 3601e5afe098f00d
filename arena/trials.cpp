#include "arena/trials.h"

#include "behaviors/print.h"
#include "diagnosis/diagnosis.h"
#include "support/fields.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/parallel.h"
#include "wargus_files/map_paths.h"

namespace jalad::arena {
namespace {

using support::InputError;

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
                   .add(arena.rules().hash())
                   .add(support::to_json(arena.venue().config).dump())
                   .add(catalog.text)
                   .hex()),
      path_(file) {
  if (!std::filesystem::exists(file)) return;
  auto text = support::read_text(file);
  text.erase(text.rfind('\n') + 1);  // A kill can have cut the last line short.
  int number = 0;
  for (const auto line : support::split(text, '\n')) {
    if (line.empty()) continue;
    const auto json = support::Json::parse(line, file.string(), ++number);
    try {
      auto trial = support::from_json<Trial>(json);
      known_[trial.key] = std::move(trial);
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", file.string(), number, error.what());
    }
  }
  support::write_file(file, text);
}

Trial Trials::play(Fixture game) const {
  diagnosis::Detector detector(catalog_, game.knowledge->cases.vocabulary);
  game.sinks.push_back(&detector);
  Trial trial;
  try {
    trial.won = arena_.play(game).result == game::Result::win;
  } catch (const support::EngineError&) {
    // It counts as not won. Otherwise a game that always crashes would stop every resumption.
    return trial;
  }
  trial.merit = merit_of(detector.trace(), arena_.rules());
  if (trial.won) return trial;
  for (const auto& finding : diagnose(detector).findings) {
    double factor = finding.weight;
    for (const auto& proposal : finding.fixes) {
      const auto& remedy = proposal.remedy;
      if (!remedy.fix.drive.empty()) continue;  // Only the cases are improved.
      const auto kind = fmt::format("{} {} {}", remedy.fix.name, remedy.behavior,
                                    acts_on_step(remedy.fix) ? remedy.step.value_or("") : "");
      trial.suggestions.push_back(
          {kind, finding.pattern, remedy.fix.description, proposal.after, factor * proposal.share});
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
    hash.add(support::read_text(map))
        .add(support::read_text(wargus_files::setup_file(map)))
        .add(game.opponent);
    if (const auto rival = arena_.knowledge(game.opponent))
      hash.add(to_text(rival->cases.library()));
    for (const int number : {game.slots[0], game.slots[1], game.seed, game.difficulty.value_or(0),
                             game.max_cycles.count()})
      hash.add(number);
    std::unique_lock lock(mutex);
    if (!known_.contains(hash.hex())) {
      lock.unlock();
      game.knowledge = knowledge;
      auto trial = play(game);
      trial.key = hash.hex();
      lock.lock();
      if (!file_.is_open()) file_.open(path_, std::ios::app);
      if (!(file_ << support::to_json(trial).dump() << '\n' << std::flush))
        throw InputError("{}: cannot write it", path_.string());
      known_[hash.hex()] = std::move(trial);
    }
    trials[index] = known_[hash.hex()];
  });
  return trials;
}

}  // namespace jalad::arena
