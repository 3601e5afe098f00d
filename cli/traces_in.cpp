#include "cli/traces_in.h"

#include "analysis/exports/tables.h"
#include "cli/progress.h"
#include "support/fields.h"
#include "traces/folders.h"

namespace jalad::cli {

using support::InputError;

Outcome Reading::reported(Outcome outcome) const {
  outcome.json.set("errors", support::to_json(errors));
  for (const auto& error : errors) outcome.text += "passed over " + error + "\n";
  return outcome;
}

Reading read_each(const Options& options, const std::function<void(const support::Path&)>& visit) {
  const auto files = traces::find_games({options.arguments.begin(), options.arguments.end()});
  const Progress progress;
  Reading reading;
  for (const auto& file : files) {
    progress.show(reading.read, static_cast<int>(files.size()), file.filename());
    try {
      visit(file);
      ++reading.read;
    } catch (const support::OutputError&) {
      throw;
    } catch (const InputError& error) {
      const auto placed = exports::naming_file(error.what(), file);
      if (game::contains(options.arguments, file.string())) throw InputError("{}", placed);
      reading.errors.push_back(placed);
    }
  }
  if (reading.read == 0)
    throw InputError("no trace could be read:\n  {}", support::join(reading.errors, "\n  "));
  return reading;
}

}  // namespace jalad::cli
