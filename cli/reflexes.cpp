#include "planexec/reflexes/reflexes.h"

#include "cli/commands.h"
#include "planexec/reflexes/lap.h"
#include "planexec/reflexes/print.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {

using support::Json;

Outcome check_reflexes(const Options& options) {
  const auto plan = reflexes::parse_plan(
      support::read_text(options.source, support::largest_small_file), options.source);
  std::vector<std::string> warnings;
  if (!options.syntax_only) {
    reflexes::ReflexConfig config;
    config.read(options.source);
    const auto rules = options.load_rules();
    warnings = reflexes::Program(config, behaviors::Vocabulary(rules), options.source)
                   .warnings(options.source);
  }
  std::string text;
  for (const auto& warning : warnings) text += "warning: " + warning + "\n";
  const auto drives = plan.collection ? flattened(plan.collection->drives).size() : 0;
  return {Json::object({{"drives", drives},
                        {"competences", plan.competences.size()},
                        {"action_patterns", plan.patterns.size()},
                        {"adoptions", plan.adoptions.size()},
                        {"warnings", support::to_json(warnings)}}),
          text + fmt::format("ok: {}, {}{} and {}\n", support::counted(drives, "drive"),
                             support::counted(plan.competences.size(), "competence"),
                             plan.adoptions.empty()
                                 ? ""
                                 : ", " + support::counted(plan.adoptions.size(), "adoption"),
                             support::counted(plan.patterns.size(), "action pattern"))};
}

Outcome show_reflexes(const Options& options) {
  support::protect(options.source, options.out);  // Printing leaves out the remarks.
  const auto text = to_text(reflexes::parse_plan(
      options.source.empty() ? reflexes::bundled_plan()
                             : support::read_text(options.source, support::largest_small_file),
      options.source));
  if (!options.out.empty()) support::write_file(options.out, text);
  return {Json::object({{"text", text}}),
          options.out.empty() ? text : fmt::format("Wrote {}\n", options.out)};
}

}  // namespace jalad::cli
