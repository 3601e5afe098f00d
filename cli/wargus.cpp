#include "arena/opponents/players.h"
#include "cli/commands.h"
#include "stratagus_bridge/discovery.h"
#include "stratagus_bridge/prepare.h"
#include "stratagus_bridge/read_rules.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using support::Json;

/// Long enough to build, and to load the pictures of workers that carry something.
constexpr game::Cycle trial_length{3000};

Outcome try_a_game(const Options& options) {
  const auto found = stratagus_bridge::read_rules(options.installation());
  const auto player = opponents::player_names().at(0);
  auto venue = options.venue();
  venue.engine = arena::real_engine;
  const auto report = arena::Arena(found, venue)
                          .play({.map = "forest-wall",
                                 .player = player,
                                 .opponent = player,
                                 .max_cycles = trial_length});
  if (report.produced.empty())
    throw support::EngineError(
        "Stratagus runs, but orders have no effect in it; Jalad supports versions 3.3.2 and 3.3.3");
  const bool same = found.whole_hash() == options.load_rules().whole_hash();
  auto text = fmt::format("ok: {} played {} cycles with {}\n", report.engine, report.cycles.count(),
                          venue.stratagus.data.string());
  if (!same)
    text +=
        "Its rules differ from those in use. Save them with 'jalad wargus rules -o FILE', and give "
        "--rules FILE.\n";
  return {Json::object({{"ok", true},
                        {"engine", report.engine},
                        {"stratagus", venue.stratagus.program.string()},
                        {"wargus_data", venue.stratagus.data.string()},
                        {"origin", found.data().origin},
                        {"rules_match", same}}),
          text};
}

Outcome with_logs(Outcome outcome) {
  const auto folder = stratagus_bridge::log_folder().string();
  const auto logs = stratagus_bridge::find_logs().size();
  outcome.json.set("log_folder", folder).set("logs", logs);
  outcome.text += logs == 0 ? fmt::format("Wargus has logged no games in {}\n", folder)
                            : fmt::format(
                                  "Wargus has logged {}. To learn from {}: jalad learn {} "
                                  "--casebase mine.db\n",
                                  support::counted(logs, "game"), logs == 1 ? "it" : "them",
                                  support::shell_word(folder));
  return outcome;
}

Outcome problem(const std::exception& error, int exit_code) {
  return {Json::object({{"ok", false}, {"error", error.what()}}),
          fmt::format("not ok: {}\n", error.what()), exit_code};
}

}  // namespace

Outcome prepare_wargus(const Options& options) {
  const int pictures = stratagus_bridge::prepare_data(options.source, options.out);
  return {
      Json::object({{"out", options.out}, {"pictures", pictures}}),
      fmt::format(
          "Made {} with {} pictures. Set JALAD_WARGUS_DATA to it, and run 'jalad wargus check'.\n",
          options.out, pictures)};
}

Outcome check_wargus(const Options& options) {
  try {
    return with_logs(try_a_game(options));
  } catch (const support::InputError& error) {
    return with_logs(problem(error, exit_bad_input));
  } catch (const support::EngineError& error) {
    return with_logs(problem(error, exit_engine_failed));
  }
}

Outcome export_rules(const Options& options) {
  const auto rules = stratagus_bridge::read_rules(options.installation());
  support::write_file(options.out, support::to_json(rules.data()).pretty(2));
  return {
      Json::object(
          {{"types", rules.all().size()}, {"hash", rules.hash()}, {"origin", rules.data().origin}}),
      fmt::format("Wrote {} types of {} to {}\n", rules.all().size(), rules.data().origin,
                  options.out)};
}

}  // namespace jalad::cli
