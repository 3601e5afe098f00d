#include "behaviors/intruders.h"

#include "game/landmarks.h"

namespace jalad::behaviors {
namespace {

/// In steps from home.
constexpr int base_reach = 14;

}  // namespace

game::Units intruders(const game::View& view) {
  auto found = view.threats();
  for (const game::Unit* enemy : view.enemies()) {
    const auto& type = view.type(*enemy);
    const int from_home = steps(enemy->tile, view.home());
    if (from_home > base_reach || type.is_soldier() ||
        view.terrain().region(enemy->tile) != view.terrain().region(view.home()) ||
        from_home >= steps(enemy->tile, game::enemy_home(view)))
      continue;
    const auto is_victim = [&](const game::Unit& own) {
      return view.box(own).contains(*enemy->target) && !view.inside(own);
    };
    if (type.is_building() || (type.is_worker() && enemy->target && any_of(view.own(), is_victim)))
      found.push_back(enemy);
  }
  return found;
}

}  // namespace jalad::behaviors
