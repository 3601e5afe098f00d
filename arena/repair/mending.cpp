#include "arena/repair/mending.h"

#include "behaviors/print.h"
#include "planexec/reflexes/config.h"
#include "planexec/reflexes/lap.h"
#include "support/error.h"
#include "support/input_guard.h"
#include "support/text.h"

namespace jalad::arena {

using support::InputError;

behaviors::Behavior remedied(const casebase::Snapshot& cases, const diagnosis::Remedy& remedy) {
  const auto* entry = cases.find(remedy.behavior);
  if (entry == nullptr)
    throw InputError(
        "the case base has no behavior {}; give the --casebase that the game was played with",
        remedy.behavior);
  auto fixed = apply(remedy, entry->behavior, cases.vocabulary);
  if (!fixed) {
    throw InputError(
        "{} has changed since that game, and the fix is made already or no longer fits; play "
        "again, or see 'jalad cases history'",
        remedy.behavior);
  }
  return std::move(*fixed);
}

Mended mend(casebase::Store& store, const diagnosis::Proposal& proposal,
            const behaviors::Vocabulary& vocabulary, bool dry_run, const KeepList& keep) {
  Mended mended;
  store.transaction([&] {
    const auto cases = store.snapshot(vocabulary);
    const auto fixed = remedied(cases, proposal.remedy);
    keep.check(proposal.remedy, cases);
    auto [present, version] = *cases.find(fixed.name);
    present.episodes.clear();
    if (to_text(present) == proposal.after) throw InputError("{} has this fix already", fixed.name);
    mended = {support::diff(to_text(present), to_text(fixed)),
              version + (dry_run ? 0 : store.put({{}, {fixed}}))};
  });
  return mended;
}

std::string add_drive(const support::Path& plan, const diagnosis::Proposal& proposal,
                      bool dry_run) {
  support::allow_rewriting(plan);
  const reflexes::ReflexConfig present{
      .plan = std::filesystem::exists(plan) ? support::read_text(plan, support::largest_small_file)
                                            : proposal.before};
  static_cast<void>(reflexes::parse_plan(present.plan, plan.string()));
  const auto changed = present.with_drive(proposal.remedy.fix.drive);
  if (!changed) throw InputError("{} has this fix already", plan.string());
  if (!dry_run) {
    // Printing leaves out the remarks after ';', so the file as it was is kept.
    auto backup = plan.string() + ".bak";
    for (int number = 2; std::filesystem::exists(backup); ++number)
      backup = fmt::format("{}.bak{}", plan.string(), number);
    if (std::filesystem::exists(plan)) support::write_file(backup, present.plan);
    support::write_file(plan, changed->plan);
  }
  return support::diff(present.wording(), changed->plan);
}

}  // namespace jalad::arena
