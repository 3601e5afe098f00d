#include "planexec/plan_choice.h"

#include <algorithm>

#include "casebase/feasibility.h"
#include "game/access.h"
#include "game/crossing.h"
#include "game/landmarks.h"
#include "game/legality.h"
#include "game/spatial.h"

namespace jalad::planexec {
namespace {

/// The score that a plan loses on a shortlist for being just like one that is on it.
constexpr double likeness_cost = 0.5;

}  // namespace

PlanFilter::PlanFilter(const Knowledge& knowledge, const game::View& view) : knowledge_(knowledge) {
  bool any_flies = false;
  bool any_walks = false;
  bool any_sails = false;
  for (const auto& [behavior, version] : knowledge.cases.cases) {
    const auto outline = knowledge.plans.find(behavior.name);
    if (outline == knowledge.plans.end() || !behavior.enabled || !outline->second.sound) continue;
    must_be_sound_ = true;
    any_flies |= outline->second.flies;
    any_sails |= outline->second.sails;
    any_walks |= !outline->second.sails;
  }
  const auto flyer = view.resolve("flyer");
  const auto on_land = [&](const game::Unit& enemy) {
    return view.type(enemy).domain == game::Domain::land;
  };
  const auto can_have = [&](std::optional<game::TypeId> type) {
    return type && (view.count(*type) > 0 || game::obtainable(view, *type));
  };
  const bool ferries = can_have(view.resolve("transport"));
  const auto access = access_to(view, view.enemies(), ferries);
  must_fly_ = any_flies && access >= game::Access::rock && game::any_of(view.enemies(), on_land) &&
              can_have(flyer);
  must_sail_ = any_sails && access == game::Access::water;
  landlocked_ = any_walks && access != game::Access::water && access != game::Access::none &&
                !(ferries && view.oil_within_reach() &&
                  sea_links(view.terrain(), view.home(), enemy_home(view)));
}

std::optional<std::string> PlanFilter::objection(const std::string& plan) const {
  const auto& outline = knowledge_.plans.at(plan);
  if (must_be_sound_ && !outline.sound) return "it is not sound: " + outline.verdict();
  if (must_fly_ && !outline.flies) return "only flyers can get to the enemy";
  if (must_sail_ && !outline.sails && !outline.flies)
    return "other plans were made for crossing water";
  if (landlocked_ && outline.sails) return "no sea leads to the enemy";
  return std::nullopt;
}

std::vector<Proposal> proposals(const Knowledge& knowledge, const game::View& view) {
  const PlanFilter filter(knowledge, view);
  std::vector<Proposal> found;
  for (const auto& score :
       knowledge.predictor->scores({behaviors::win_goal(), knowledge.features->describe(view)})) {
    const auto& plan = knowledge.cases.cases[score.index].behavior;
    if (!casebase::infeasibility(plan, knowledge.cases.vocabulary, view) &&
        !filter.objection(plan.name))
      found.push_back({&knowledge.plans.at(plan.name), score});
  }
  std::stable_sort(found.begin(), found.end(), [](const Proposal& a, const Proposal& b) {
    return a.score.performance > b.score.performance;
  });
  return found;
}

std::vector<Proposal> shortlist(std::vector<Proposal> all, int size, const game::Rules& rules,
                                const std::string& first) {
  std::vector<Proposal> taken;
  std::vector<double> likeness(all.size());  // To the nearest that is taken.
  while (!all.empty() && std::ssize(taken) < size) {
    const auto rank = [&](std::size_t i) {
      return std::pair(all[i].outline->plan == first,
                       all[i].score.performance - likeness_cost * likeness[i]);
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < all.size(); ++i) best = rank(i) > rank(best) ? i : best;
    taken.push_back(all[best]);
    all.erase(all.begin() + static_cast<long>(best));
    likeness.erase(likeness.begin() + static_cast<long>(best));
    for (std::size_t i = 0; i < all.size(); ++i) {
      likeness[i] =
          std::max(likeness[i], 1 - difference(*all[i].outline, *taken.back().outline, rules));
    }
  }
  return taken;
}

}  // namespace jalad::planexec
