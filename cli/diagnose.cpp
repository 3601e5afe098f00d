#include "arena/statistics.h"
#include "arena/what_if.h"
#include "behaviors/print.h"
#include "casebase/store.h"
#include "cli/commands.h"
#include "cli/traces_in.h"
#include "diagnosis/diagnosis.h"
#include "support/fields.h"
#include "traces/reader.h"

namespace jalad::cli {
namespace {

using namespace std::chrono_literals;
using diagnosis::Diagnosis;
using diagnosis::Finding;
using diagnosis::Proposal;
using support::InputError;
using support::Json;
using support::Path;
using support::to_json;

/// What-if resumes this long before a finding, since its cause comes first.
constexpr game::Cycle head_start = 60s;
constexpr std::size_t suspects_shown = 3;

/// What is needed to diagnose traces.
struct Clinic {
  explicit Clinic(const Options& options)
      : rules(options.load_rules()),
        vocabulary(options.vocabulary(rules)),
        catalog(options.catalog(vocabulary)) {}

  Diagnosis examine(const Path& file,
                    const std::function<void(const diagnosis::AbstractTrace&)>& look = {}) const {
    auto words = vocabulary;
    diagnosis::Detector detector(catalog, words);
    stream_trace(file, words, detector);
    if (look) look(detector.trace());
    return diagnosis::diagnose(detector);
  }

  game::Rules rules;
  behaviors::Vocabulary vocabulary;
  diagnosis::Catalog catalog;
};

template <class Item>
const Item& numbered(const std::vector<Item>& items, int number, const char* what) {
  if (number > std::ssize(items))
    throw InputError("there is no {} {}: 'jalad diagnose' lists {}", what, number, items.size());
  return items[number - 1];
}

std::string diff_of(const Proposal& proposal) {
  return support::diff(proposal.before, proposal.after);
}

Json fix_json(const Proposal& proposal, int number) {
  const auto& remedy = proposal.remedy;
  return Json::object({{"fix", number},
                       {"name", remedy.fix.name},
                       {"description", remedy.fix.description},
                       {"behavior", remedy.behavior},
                       {"diff", diff_of(proposal)}});
}

Json finding_json(const Finding& finding, int number, const Path& file) {
  Json::Array fixes;
  for (const auto& proposal : finding.fixes)
    fixes.push_back(fix_json(proposal, static_cast<int>(fixes.size()) + 1));
  return Json::object({{"trace", file.string()},
                       {"finding", number},
                       {"pattern", finding.pattern},
                       {"description", finding.description},
                       {"from", finding.from.count()},
                       {"to", finding.to.count()},
                       {"times", finding.times},
                       {"weight", finding.weight},
                       {"blamed", to_json(finding.blamed)},
                       {"fixes", std::move(fixes)}});
}

std::string suspect_lines(const std::vector<diagnosis::Suspect>& suspects) {
  std::string text;
  for (std::size_t i = 0; i < std::min(suspects.size(), suspects_shown); ++i)
    text += fmt::format("   {:>3.0f}% {}: {}\n", 100 * suspects[i].share, suspects[i].behavior,
                        suspects[i].evidence);
  return text;
}

std::string describe(const Diagnosis& diagnosis, const Path& file) {
  if (diagnosis.findings.empty()) return "No failure pattern occurs in it.\n";
  std::string text;
  int number = 0;
  std::optional<int> fixable;
  for (const auto& finding : diagnosis.findings) {
    text += fmt::format("\n{}. {} ({}), cycles {} to {}{}\n{}", ++number, finding.description,
                        finding.pattern, finding.from.count(), finding.to.count(),
                        finding.times > 1 ? fmt::format(", {} times", finding.times) : "",
                        suspect_lines(finding.blamed));
    int fix = 0;
    for (const auto& proposal : finding.fixes) {
      const auto& remedy = proposal.remedy;
      const auto step = remedy.step && acts_on_step(remedy.fix)
                            ? ": " + behaviors::without_clauses(*remedy.step)
                            : "";
      text += fmt::format("   fix {}: {} ({}{})\n", ++fix, remedy.fix.description, remedy.behavior,
                          step);
    }
    if (fix > 0 && !fixable) fixable = number;
  }
  if (!diagnosis.blamed.empty())
    text += "\nMost to blame in all:\n" + suspect_lines(diagnosis.blamed);
  if (fixable) {
    text += fmt::format(
        "\nTo see whether they help, with the --casebase that played:\n  jalad what-if {0} "
        "--finding {1}\n"
        "  jalad fix {0} --finding {1} --fix 1\n",
        support::shell_word(file), *fixable);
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

struct Summary {
  explicit Summary(const std::vector<arena::Report>& reports)
      : games(static_cast<int>(reports.size())) {
    for (const auto& report : reports) {
      wins += report.result == game::Result::win ? 1 : 0;
      draws += report.result == game::Result::draw ? 1 : 0;
      cycles += report.cycles.count();
    }
  }
  [[nodiscard]] Json json() const {
    return Json::object({{"games", games},
                         {"wins", wins},
                         {"losses", games - wins - draws},
                         {"draws", draws},
                         {"mean_cycles", cycles / games}});
  }
  [[nodiscard]] std::string line() const {
    return fmt::format("{} won, {} lost and {} drawn, in {} cycles on average", wins,
                       games - wins - draws, draws, cycles / games);
  }

  int games;
  int wins = 0;
  int draws = 0;
  long cycles = 0;
};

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
      findings.push_back(finding_json(finding, ++number, file));
    games.push_back(json.set("result", to_json(result)).set("blamed", to_json(diagnosis.blamed)));
    lines += fmt::format(
        "{}: {}, {} finding{}{}\n", file.string(),
        result ? support::name_of(*result) : "unfinished", number, number == 1 ? "" : "s",
        diagnosis.blamed.empty() ? "" : ", most to blame " + diagnosis.blamed[0].behavior);
    detail = describe(diagnosis, file);
  });
  return reading.reported({Json::object({{"findings", std::move(findings)},
                                         {"games", std::move(games)},
                                         {"patterns", to_json(census.ranking())}}),
                           lines + (reading.read == 1 ? detail : describe(census))});
}

Outcome fix(const Options& options) {
  const Clinic clinic(options);
  const auto diagnosis = clinic.examine(options.source);
  const auto& proposal = numbered(numbered(diagnosis.findings, options.finding, "finding").fixes,
                                  options.fix.value(), "fix");
  const auto& name = proposal.remedy.behavior;
  auto json = fix_json(proposal, *options.fix);
  if (options.dry_run && options.case_base.empty())
    return {json,
            fmt::format("{}: {}\n{}", name, proposal.remedy.fix.description, diff_of(proposal))};
  if (options.case_base.empty())
    throw InputError(
        "--casebase is required; to change the bundled cases, first 'jalad learn' "
        "data/demonstrations into one");

  casebase::Store store(options.case_base, casebase::Store::Access::write);
  std::string diff;
  int version = 0;
  store.transaction([&] {
    const auto cases = store.snapshot(clinic.vocabulary);
    const auto fixed = arena::remedied(cases, proposal.remedy);
    auto [present, number] = *cases.find(name);
    present.episodes.clear();
    if (to_text(present) == proposal.after) throw InputError("{} has this fix already", name);
    diff = support::diff(to_text(present), to_text(fixed));
    version = number + (options.dry_run ? 0 : store.put({{}, {fixed}}));
  });
  auto text = fmt::format("{}: {}\n{}", name, proposal.remedy.fix.description, diff);
  if (!options.dry_run) {
    text += fmt::format("This is version {}. To undo it: jalad cases undo {} --casebase {}\n",
                        version, support::shell_word(name), support::shell_word(options.case_base));
  }
  return {json.set("diff", diff).set("version", version), text};
}

Outcome what_if(const Options& options) {
  const Clinic clinic(options);
  const auto diagnosis = clinic.examine(options.source);
  const auto& finding = numbered(diagnosis.findings, options.finding, "finding");
  if (finding.fixes.empty()) throw InputError("finding {} has no fix to try", options.finding);
  const auto proposals =
      options.fix ? std::vector{numbered(finding.fixes, *options.fix, "fix")} : finding.fixes;
  arena::Supposition supposition{
      .trace = options.source,
      .from = options.cycle ? game::Cycle(*options.cycle) : finding.from - head_start,
      .map = options.maps.empty() ? "" : options.maps[0],
      .seeds = options.seeds,
      .jobs = options.jobs};
  for (const auto& proposal : proposals) supposition.remedies.push_back(proposal.remedy);
  const auto [from, unchanged, fixed] = arena::what_if(supposition, clinic.rules, options.venue());

  auto text = fmt::format("From cycle {}, with {} new seeds\nunchanged: {}\n", from.count(),
                          options.seeds, Summary(unchanged).line());
  Json::Array fixes;
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    int gained = 0;
    int lost = 0;
    for (std::size_t seed = 0; seed < unchanged.size(); ++seed) {
      const bool won = fixed[i][seed].result == game::Result::win;
      if (won != (unchanged[seed].result == game::Result::win)) ++(won ? gained : lost);
    }
    const auto change = arena::paired_difference(gained, lost, options.seeds);
    const int number = options.fix.value_or(static_cast<int>(i) + 1);
    fixes.push_back(fix_json(proposals[i], number)
                        .set("outcome", Summary(fixed[i]).json())
                        .set("change", to_json(change)));
    text += fmt::format("\nfix {}: {} ({})\n{}{}: {:+.0f} points ({:+.0f} to {:+.0f})\n", number,
                        proposals[i].remedy.fix.description, proposals[i].remedy.behavior,
                        diff_of(proposals[i]), Summary(fixed[i]).line(), 100 * change.value,
                        100 * change.low, 100 * change.high);
  }
  return {Json::object({{"from", from.count()},
                        {"unchanged", Summary(unchanged).json()},
                        {"fixes", std::move(fixes)}}),
          text};
}

}  // namespace jalad::cli
