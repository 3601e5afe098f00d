#include "arena/what_if.h"

#include "behaviors/print.h"
#include "reflexes/lap.h"
#include "support/parallel.h"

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
            const behaviors::Vocabulary& vocabulary, bool dry_run) {
  Mended mended;
  store.transaction([&] {
    const auto cases = store.snapshot(vocabulary);
    const auto fixed = remedied(cases, proposal.remedy);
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
  const reflexes::ReflexConfig present{
      .plan = std::filesystem::exists(plan) ? support::read_text(plan) : proposal.before};
  static_cast<void>(reflexes::parse_plan(present.plan, plan.string()));
  const auto changed = present.with_drive(proposal.remedy.fix.drive);
  if (!changed) throw InputError("{} has this fix already", plan.string());
  if (!dry_run) {
    // Printing leaves out the remarks after ';', so the file as it was is kept.
    if (std::filesystem::exists(plan)) support::write_file(plan.string() + ".bak", present.plan);
    support::write_file(plan, changed->plan);
  }
  return support::diff(present.wording(), changed->plan);
}

Outcomes Outcomes::of(const std::vector<Report>& reports) {
  Outcomes all{static_cast<int>(reports.size())};
  for (const auto& report : reports) {
    ++(report.result == game::Result::win    ? all.wins
       : report.result == game::Result::loss ? all.losses
                                             : all.draws);
    all.mean_cycles += report.cycles.count();
  }
  all.mean_cycles /= std::max(1, all.games);
  return all;
}

Estimate WhatIf::change(std::size_t remedy) const {
  int gained = 0;
  int lost = 0;
  for (std::size_t seed = 0; seed < unchanged.size(); ++seed) {
    const bool won = fixed.at(remedy)[seed].result == game::Result::win;
    if (won != (unchanged[seed].result == game::Result::win)) ++(won ? gained : lost);
  }
  return paired_difference(gained, lost, static_cast<int>(unchanged.size()));
}

WhatIf what_if(const Supposition& supposition, const game::Rules& rules, Venue venue) {
  Retake retake(supposition.game, supposition.from, rules, std::move(venue));
  std::vector ways(supposition.remedies.size() + 1, retake.fixture());
  for (std::size_t i = 1; i < ways.size(); ++i) {
    const auto& remedy = supposition.remedies[i - 1];
    auto& fork = ways[i].branches.back();
    if (!remedy.fix.drive.empty()) {
      fork.reflexes = retake.reflexes().with_drive(remedy.fix.drive);
      continue;
    }
    fork.knowledge = retake.arena().prepare(retake.cases().with(remedied(retake.cases(), remedy)));
    fork.restarted = {remedy.behavior};
  }
  const std::size_t seeds = supposition.seeds;
  const auto total = ways.size() * seeds;
  std::vector reports(ways.size(), std::vector<Report>(seeds));
  std::mutex reporting;
  int done = 0;
  support::in_parallel(total, supposition.jobs, [&](std::size_t index) {
    auto game = ways[index / seeds];
    game.branches.back().seed = static_cast<int>(index % seeds) + 1;
    reports[index / seeds][index % seeds] = retake.arena().play(game);
    const std::scoped_lock lock(reporting);
    if (supposition.on_progress) supposition.on_progress(++done, static_cast<int>(total));
  });
  return {retake.from(), reports[0], {reports.begin() + 1, reports.end()}};
}

}  // namespace jalad::arena
