#include "arena/statistics.h"
#include "arena/what_if.h"
#include "behaviors/print.h"
#include "casebase/store.h"
#include "cli/clinic.h"
#include "cli/commands.h"
#include "support/fields.h"

namespace jalad::cli {
namespace {

using namespace std::chrono_literals;
using support::InputError;
using support::Json;
using support::to_json;

/// What-if resumes this long before a finding, since its cause comes first.
constexpr game::Cycle head_start = 60s;

template <class Item>
const Item& numbered(const std::vector<Item>& items, int number, const char* what) {
  if (number > std::ssize(items))
    throw InputError("there is no {} {}: 'jalad diagnose' lists {}", what, number, items.size());
  return items[number - 1];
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
