#include "arena/training/watching.h"
#include "cli/commands.h"
#include "support/fields.h"

namespace jalad::cli {

Outcome model(const Options& options) {
  const auto rules = options.load_rules();
  arena::Arena arena(rules, options.venue());
  opponents::Model model{.player = options.player, .engine = arena.engine_name()};
  for (const int difficulty : options.difficulties)
    model.timetables.push_back(training::watch(arena, options.player, difficulty, options.jobs));
  support::write_file(options.out, support::to_json(model).pretty(4));

  std::string text = fmt::format(
      "Play the model as {}{}. In new games, the mean soldiers in each {} cycles were:\n",
      opponents::model_prefix, options.out, training::Resemblance::period.count());
  support::Json::Array checks;
  for (const int difficulty : options.difficulties) {
    for (const auto& check : training::compare(arena, model, difficulty, options.jobs)) {
      text += fmt::format(
          "\nAt difficulty {} with {} resources, they differ by {:.0f}%.\n  original {:5.1f}\n  "
          "model    {:5.1f}\n",
          difficulty, support::name_of(check.resources), 100 * check.difference(),
          fmt::join(check.original, " "), fmt::join(check.model, " "));
      checks.push_back(support::Json::object({{"difficulty", difficulty},
                                              {"resources", support::name_of(check.resources)},
                                              {"original", support::to_json(check.original)},
                                              {"model", support::to_json(check.model)},
                                              {"difference", check.difference()}}));
    }
  }
  return {support::Json::object({{"model", options.out},
                                 {"period", training::Resemblance::period.count()},
                                 {"checks", std::move(checks)}}),
          text};
}

}  // namespace jalad::cli
