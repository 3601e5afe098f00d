#include "arena/repair/improvement.h"
#include "casebase/store.h"
#include "cli/commands.h"
#include "cli/progress.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using support::Json;
using support::to_json;

std::string comparison(const std::array<arena::Record, 2>& pair) {
  return fmt::format("from {} to {} of {}", pair[0].wins, support::counted(pair[1].wins, "win"),
                     pair[0].games);
}

std::string report(const arena::Improvement& improvement) {
  std::string kept;
  std::string others;
  for (const auto& attempt : improvement.attempts) {
    const auto line =
        fmt::format("{} ({}), for {}: {}{}\n", attempt.fix, attempt.behavior.name, attempt.pattern,
                    comparison(attempt.choosing),
                    attempt.confirming ? ", and on new seeds " + comparison(*attempt.confirming)
                    : attempt.kept     ? ", and proved together with the next"
                                       : "");
    (attempt.kept ? kept : others) += attempt.kept ? "\n" + line + attempt.diff : "  " + line;
  }
  const auto& [before, after, games, attempts] = improvement;
  return (others.empty() ? "" : "Tried and not kept:\n" + others + "\n") +
         (kept.empty()
              ? "No fix was kept, and the case base is as it was.\n"
              : "Kept, each as a new version that 'jalad cases undo' takes back:\n" + kept) +
         fmt::format(
             "\nOn {} games that chose nothing, it won {} before ({:.0f}%) and {} after ({:.0f}%). "
             "It took {} games.\n",
             before.games, before.wins, 100 * before.rate(), after.wins, 100 * after.rate(), games);
}

void store_fixes(const arena::Improvement& improvement, const casebase::Snapshot& original,
                 const std::string& case_base) {
  casebase::Store store(case_base, casebase::Store::Access::write);
  store.transaction([&] {
    const auto present = store.snapshot(original.vocabulary);
    for (const auto& attempt : improvement.attempts) {
      if (!attempt.kept) continue;
      const auto& name = attempt.behavior.name;
      if (present.find(name) == nullptr ||
          present.find(name)->version != original.find(name)->version)
        throw support::InputError(
            "{}: {} was changed meanwhile, so nothing is stored; run this again", case_base, name);
      store.put({{}, {attempt.behavior}});
    }
  });
}

}  // namespace

Outcome improve(const Options& options) {
  const auto rules = options.load_rules();
  arena::Arena arena(rules, options.venue());
  const auto knowledge = arena.knowledge(arena::agent_name);
  const auto catalog = options.catalog(knowledge->cases.vocabulary);
  const arena::Experiment games{options.engine,
                                {},
                                options.maps,
                                options.opponents,
                                1,
                                options.seed,
                                options.slots,
                                options.difficulty,
                                game::Cycle(options.max_cycles),
                                {{arena::agent_name}},
                                options.starting_stock(),
                                options.fog};
  games.check();
  const arena::KeepList keep(options.arguments, knowledge->cases);
  const auto journal = options.case_base + ".improving";
  arena::Trials trials(arena, catalog, journal, options.jobs);
  const Progress progress;
  const auto improvement = arena::improve(
      knowledge->cases, games, options.budget, trials,
      [&](int played) {
        progress.show(played, options.budget,
                      fmt::format("{} of at most {} games", played, options.budget));
      },
      keep);
  store_fixes(improvement, knowledge->cases, options.case_base);
  std::filesystem::remove(journal);

  Json::Array attempts;
  for (const auto& attempt : improvement.attempts) {
    const auto pair = [](const auto& records) {
      return Json::object({{"without", to_json(records[0])}, {"with", to_json(records[1])}});
    };
    attempts.push_back(
        Json::object({{"behavior", attempt.behavior.name},
                      {"pattern", attempt.pattern},
                      {"fix", attempt.fix},
                      {"diff", attempt.diff},
                      {"kept", attempt.kept},
                      {"choosing", pair(attempt.choosing)},
                      {"confirming", attempt.confirming ? pair(*attempt.confirming) : Json()}}));
  }
  return {Json::object({{"before", improvement.before.rate()},
                        {"after", improvement.after.rate()},
                        {"measured_games", improvement.before.games},
                        {"games", improvement.games},
                        {"attempts", std::move(attempts)}}),
          report(improvement)};
}

}  // namespace jalad::cli
