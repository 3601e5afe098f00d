#include "arena/opponents/placement.h"

namespace jalad::opponents {
namespace {

constexpr int base_radius = 16;

/// Lower is better.
int badness(const game::View& view, game::TypeId type, const game::Survey& survey,
            game::Box place) {
  const auto around = survey.describe(place);
  const int walk = survey.from_home(place);
  const int forest = around.forest.value_or(0);
  const int front = around.front.value_or(0);
  const auto& role = view.rules().role_of(type);
  if (role == "hall") return 20 * std::min(around.mine.value_or(0), base_radius) + walk + forest;
  const int crowding = survey.crowded(place) ? 6 : 0;
  if (role == "mill") return crowding + walk + 3 * std::abs(forest - 2);
  if (role == "tower") return crowding + 3 * std::abs(walk - 5) - front;
  if (role == "barracks") return crowding + 3 * std::abs(walk - 4) - front;
  return crowding + 2 * walk + front / 2;
}

}  // namespace

std::optional<game::Tile> place_building(const game::View& view, game::TypeId type,
                                         const std::vector<game::Box>& taken) {
  const game::Survey survey(view, taken);
  const int size = view.rules()[type].size;
  for (const int radius :
       {view.rules()[type].is_hall() ? 3 * base_radius : base_radius, game::unreachable}) {
    std::optional<std::pair<int, game::Tile>> best;
    for (const auto corner : survey.places(size, radius)) {
      if (!survey.good_site(type, corner)) continue;
      const int cost = badness(view, type, survey, {corner, size});
      if (!best || cost < best->first) best = {cost, corner};
    }
    if (best) return best->second;
  }
  return std::nullopt;
}

}  // namespace jalad::opponents
