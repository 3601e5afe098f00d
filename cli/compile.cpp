#include "analysis/compiler/compiler.h"
#include "cli/commands.h"
#include "support/fields.h"

namespace jalad::cli {

Outcome compile_cases(const Options& options) {
  const auto rules = options.load_rules();
  const auto venue = options.venue();
  const auto cases = arena::load_cases(options.case_base, rules, *venue.features());
  const support::Path out = options.out;
  const auto script = compiler::compile(
      cases, {options.arguments.empty() ? "" : options.arguments[0],
              options.name.empty() ? compiler::menu_name(out.stem().string()) : options.name,
              venue.config.planner.execution, venue.config.tactics});
  support::protect(options.case_base, out);
  support::write_file(out, script.text);

  auto text = fmt::format("Wrote the AI '{}' to {}\nIt plays {}\nLeft out:\n", script.name,
                          options.out, script.plans());
  for (const auto& sentence : script.left_out) text += fmt::format("  {}\n", sentence);
  text += fmt::format(
      "To try it: jalad play --engine stratagus --map two-fords --opponent wc2-land-attack "
      "--player {}\n",
      support::shell_word("script:" + options.out));
  auto json = support::Json::object({{"file", options.out},
                                     {"name", script.name},
                                     {"plan", script.plan},
                                     {"left_out", support::to_json(script.left_out)}});
  if (!script.rich_plan.empty()) {
    json.set("rich_plan", script.rich_plan);
    json.set("rich_from", script.rich_from);
  }
  if (!script.crossing_plan.empty()) json.set("crossing_plan", script.crossing_plan);
  return {std::move(json), text};
}

}  // namespace jalad::cli
