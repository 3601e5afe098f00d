#include "adaptation/prerequisites.h"

#include "game/legality.h"

namespace jalad::adaptation {

using game::TypeId;
using game::Unit;

std::vector<behaviors::Call> prerequisites(TypeId product, const game::View& view) {
  const auto& rules = view.rules();
  const auto& makers = rules.makers(product);
  // A building that is being upgraded can train again afterwards, but not be upgraded again.
  const bool used_up = rules[product].made_with == game::OrderKind::upgrade;
  const auto can_make = [&](const Unit& unit) {
    return unit.complete() && game::contains(makers, unit.type) &&
           !(used_up && unit.activity == game::Activity::upgrading);
  };
  std::vector<behaviors::Call> goals;
  if (!makers.empty() && !game::any_of(view.own(), can_make)) {
    goals.push_back(behaviors::have_goal(view.count(makers[0]) + 1, rules.role_of(makers[0])));
  }
  for (const TypeId need : game::missing_needs(view, product))
    goals.push_back(behaviors::have_goal(1, rules.role_of(need)));
  return goals;
}

std::optional<behaviors::Call> income_prerequisite(const game::View& view) {
  const auto hall = view.resolve("hall");
  if (!hall || view.mines().empty() || game::contains(view.me().forbidden, *hall) ||
      !view.me().stock.covers(view.rules()[*hall].cost) ||
      game::count_if(view.depots(), [&](const Unit& depot) { return view.type(depot).is_hall(); }) >
          0 ||
      !prerequisites(*hall, view).empty()) {
    return std::nullopt;
  }
  return behaviors::have_goal(1, "hall");
}

}  // namespace jalad::adaptation
