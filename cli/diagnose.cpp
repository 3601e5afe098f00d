#include "behaviors/print.h"
#include "cli/clinic.h"
#include "cli/commands.h"
#include "cli/traces_in.h"
#include "game/clock.h"
#include "support/counted.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using diagnosis::Diagnosis;
using support::Json;
using support::Path;
using support::to_json;

constexpr std::size_t suspects_shown = 3;

/// Evidence that has just been `said` is left out.
std::string suspect_lines(const std::vector<diagnosis::Suspect>& suspects,
                          const std::string& said = "") {
  std::string text;
  for (std::size_t i = 0; i < std::min(suspects.size(), suspects_shown); ++i) {
    const auto& suspect = suspects[i];
    const auto step = suspect.step ? ": " + behaviors::without_clauses(*suspect.step) : "";
    text += fmt::format("   {:>3.0f}% {}{}\n", 100 * suspect.share, suspect.behavior,
                        suspect.evidence == said ? step : ": " + suspect.evidence);
  }
  return text;
}

/// What decides the findings' numbers, as a command takes it.
std::string same_options(const Options& options) {
  std::string text;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) text += fmt::format(" --{} {}", option, support::shell_word(value));
  };
  add("casebase", options.case_base);
  add("rules", options.rules);
  for (const auto& file : options.patterns) add("patterns", file);
  return text;
}

std::string describe(const Diagnosis& diagnosis, const Path& file, const Options& options) {
  const auto& findings = diagnosis.findings;
  const bool told = !findings.empty() && findings[0].account == diagnosis.summary;
  auto text = told ? "" : diagnosis.summary + "\n";
  if (findings.empty()) return text + "No failure pattern occurs in it.\n";
  int number = 0;
  std::optional<int> fixable;
  for (const auto& finding : findings) {
    text +=
        fmt::format("\n{}. {} ({}), {} to {} (cycles {} to {}){}{}\n", ++number,
                    finding.description, finding.pattern, game::clock_text(finding.from),
                    game::clock_text(finding.to), finding.from.count(), finding.to.count(),
                    finding.times > 1 ? fmt::format(", {} times", finding.times) : "",
                    finding.cause ? fmt::format(", a consequence of {}", *finding.cause + 1) : "");
    if (!finding.account.empty()) text += "   " + finding.account + "\n";
    text += suspect_lines(finding.blamed, finding.account);
    int fix = 0;
    for (const auto& proposal : finding.fixes) {
      const auto& remedy = proposal.remedy;
      const auto step = remedy.step && acts_on_step(remedy.fix)
                            ? ": " + behaviors::without_clauses(*remedy.step)
                            : "";
      text += fmt::format("   fix {}: {} ({}{})\n", ++fix, remedy.fix.description, remedy.behavior,
                          step);
    }
    for (const auto& withheld : finding.withheld) {
      if (withheld.own)
        text += fmt::format("   not offered: {} ({})\n", withheld.description, withheld.reason);
    }
    if (fix > 0 && !fixable) fixable = number;
  }
  if (!diagnosis.blamed.empty())
    text += "\nMost to blame in all:\n" + suspect_lines(diagnosis.blamed);
  if (fixable) {
    text += fmt::format(
        "\nTo see whether they help{3}:\n  jalad what-if {0} --finding {1}{2}\n"
        "  jalad fix {0} --finding {1} --fix 1{2}\n",
        support::shell_word(file), *fixable, same_options(options),
        options.case_base.empty() ? ", with the --casebase that played" : "");
  }
  return text;
}

std::string describe(const diagnosis::Census& census) {
  auto text = fmt::format("\n{:<28} of {} not won  of {} won  excess\n", "pattern", census.losses,
                          census.wins);
  for (const auto& [pattern, in_wins, in_losses, excess] : census.ranking())
    text +=
        fmt::format("{:<28} {:>12} {:>9} {:>+6.0f}%\n", pattern, in_losses, in_wins, 100 * excess);
  return text;
}

}  // namespace

Outcome diagnose(const Options& options) {
  const Clinic clinic(options);
  diagnosis::Census census;
  Json::Array findings;
  Json::Array games;
  std::string lines;
  std::string detail;
  const auto reading = read_each(options, [&](const Path& file) {
    auto json = Json::object({{"trace", file.string()}});
    std::optional<game::Result> result;
    const auto diagnosis = clinic.examine(file, [&](const diagnosis::AbstractTrace& trace) {
      if (trace.ending) result = trace.ending->result;
      if (options.abstract) json.set("abstract", to_json(trace));
    });
    if (result) census.add(diagnosis, result == game::Result::win);
    int number = 0;
    for (const auto& finding : diagnosis.findings)
      findings.push_back(finding_json(finding, ++number).set("trace", file.string()));
    games.push_back(json.set("result", to_json(result))
                        .set("blamed", to_json(diagnosis.blamed))
                        .set("summary", diagnosis.summary));
    lines += fmt::format(
        "{}: {}, {}{}\n", file.string(), result ? support::name_of(*result) : "unfinished",
        support::counted(number, "finding"),
        diagnosis.blamed.empty() ? "" : ", most to blame " + diagnosis.blamed[0].behavior);
    detail = describe(diagnosis, file, options);
  });
  return reading.reported({Json::object({{"findings", std::move(findings)},
                                         {"games", std::move(games)},
                                         {"patterns", to_json(census.ranking())}}),
                           lines + (reading.read == 1 ? detail : describe(census))});
}

}  // namespace jalad::cli
