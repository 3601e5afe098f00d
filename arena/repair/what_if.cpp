#include "arena/repair/what_if.h"

#include "analysis/diagnosis/report.h"
#include "arena/repair/mending.h"
#include "support/fields.h"
#include "support/parallel.h"

namespace jalad::arena {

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

support::Json WhatIf::json(const std::vector<diagnosis::Proposal>& fixes, int first) const {
  using support::to_json;
  support::Json::Array all;
  for (std::size_t i = 0; i < fixed.size(); ++i)
    all.push_back(fix_json(fixes.at(i), first + static_cast<int>(i))
                      .set("outcome", to_json(Outcomes::of(fixed[i])))
                      .set("change", to_json(change(i))));
  return support::Json::object({{"from", from.count()},
                                {"unchanged", to_json(Outcomes::of(unchanged))},
                                {"fixes", std::move(all)}});
}

WhatIf what_if(const Supposition& supposition, const game::Rules& rules, Venue venue) {
  Retake retake(supposition.game, supposition.from, rules, std::move(venue));
  std::vector ways(supposition.remedies.size() + 1, retake.fixture());
  for (std::size_t i = 1; i < ways.size(); ++i) {
    const auto& remedy = supposition.remedies[i - 1];
    auto& fork = ways[i].branches.back();
    if (!remedy.fix.drive.empty()) {
      if (const auto fault =
              fault_in_drive(remedy.fix.drive, retake.reflexes(), retake.cases().vocabulary))
        throw support::InputError("the drive of {} cannot be tried in this game: {}",
                                  remedy.fix.name, *fault);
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
