#include "arena/repair/mending.h"
#include "arena/repair/what_if.h"
#include "arena/teaching/lessons.h"
#include "casebase/store.h"
#include "cli/clinic.h"
#include "cli/commands.h"
#include "support/fields.h"
#include "support/installation.h"

namespace jalad::cli {
namespace {

using support::InputError;

template <class Item>
const Item& numbered(const std::vector<Item>& items, int number, const char* what) {
  if (number > std::ssize(items))
    throw InputError("there is no {} {}: 'jalad diagnose' lists {}", what, number, items.size());
  return items[number - 1];
}

std::string line(const arena::Outcomes& outcomes) {
  return fmt::format("{} won, {} lost and {} drawn, in {} cycles on average", outcomes.wins,
                     outcomes.losses, outcomes.draws, outcomes.mean_cycles);
}

}  // namespace

Outcome fix(const Options& options) {
  const Clinic clinic(options);
  const auto diagnosis = clinic.examine(options.source);
  const auto& proposal = numbered(numbered(diagnosis.findings, options.finding, "finding").fixes,
                                  options.fix.value(), "fix");
  auto name = proposal.remedy.behavior;
  arena::KeepList keep;
  if (!options.arguments.empty()) {
    const auto cases =
        arena::load_cases(options.case_base, clinic.rules, *options.venue().features());
    keep = {options.arguments, cases};
    keep.check(proposal.remedy, cases);
  }
  auto json = fix_json(proposal, *options.fix);
  const bool drive = !proposal.remedy.fix.drive.empty();
  if (drive && !options.reflexes.empty()) {
    const auto diff =
        arena::add_drive(options.reflexes, proposal, clinic.vocabulary, options.dry_run);
    return {json.set("diff", diff),
            fmt::format("{}: {}\n{}", options.reflexes, proposal.remedy.fix.description, diff)};
  }
  if (drive && !options.dry_run)
    throw InputError("this fix adds a drive; say with --reflexes which .lap file it goes into");
  if (options.dry_run && (drive || options.case_base.empty()))
    return {json,
            fmt::format("{}: {}\n{}", name, proposal.remedy.fix.description, diff_of(proposal))};
  if (options.case_base.empty())
    throw InputError(
        "--casebase is required; to change the bundled cases, first 'jalad learn' {} into one",
        support::bundled("data/demonstrations").string());

  casebase::Store store(options.case_base, casebase::Store::Access::write);
  const auto present =
      arena::load_cases(options.case_base, clinic.rules, *options.venue().features());
  name = arena::as_named_in(store, present, proposal).remedy.behavior;
  const auto [diff, version] =
      arena::mend(store, proposal, clinic.vocabulary, options.dry_run, keep);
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
      .game = {options.source, options.maps.empty() ? "" : options.maps[0]},
      .from = options.cycle ? game::Cycle(*options.cycle) : finding.from - arena::head_start,
      .seeds = options.seeds,
      .jobs = options.jobs};
  for (const auto& proposal : proposals) supposition.remedies.push_back(proposal.remedy);
  const auto tried = arena::what_if(supposition, clinic.rules, options.venue());
  const auto unchanged = arena::Outcomes::of(tried.unchanged);

  auto text = fmt::format("From cycle {}, with {} new seeds\nunchanged: {}\n", tried.from.count(),
                          options.seeds, line(unchanged));
  for (std::size_t i = 0; i < tried.fixed.size(); ++i) {
    const auto fixed = arena::Outcomes::of(tried.fixed[i]);
    const auto change = tried.change(i);
    const int number = options.fix.value_or(static_cast<int>(i) + 1);
    text += fmt::format("\nfix {}: {} ({})\n{}{}: {:+.0f} points ({:+.0f} to {:+.0f})\n", number,
                        proposals[i].remedy.fix.description, proposals[i].remedy.behavior,
                        diff_of(proposals[i]), line(fixed), 100 * change.value, 100 * change.low,
                        100 * change.high);
  }
  return {tried.json(proposals, options.fix.value_or(1)), text};
}

}  // namespace jalad::cli
