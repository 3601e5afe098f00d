#include "arena/opponents/placement.h"

#include "game/crossing.h"
#include "game/oil.h"

namespace jalad::opponents {
namespace {

constexpr int base_radius = 16;

constexpr int crowding = 6;

/// Lower is better. For all but a hall, crowding comes on top.
int badness(std::string_view role, const game::Survey& survey, game::Box place) {
  const int walk = survey.from_home(place);
  if (role == "hall")
    return 20 * std::min(survey.mine(place).value_or(0), base_radius) + walk + survey.forest(place);
  if (role == "mill") return walk + 3 * std::abs(survey.forest(place) - 2);
  const int front = survey.front(place).value_or(0);
  if (role == "tower") return 3 * std::abs(walk - 5) - front;
  if (role == "barracks") return 3 * std::abs(walk - 4) - front;
  return 2 * walk + front / 2;
}

}  // namespace

std::optional<game::Tile> place_building(const game::View& view, game::TypeId type,
                                         const std::vector<game::Box>& taken) {
  if (view.rules()[type].shore) return shore_site(view, type, taken);
  if (view.rules()[type].is_platform()) return best_patch(view, taken);
  const game::Survey survey(view, taken);
  const int size = view.rules()[type].size;
  const std::string_view role = view.rules().role_of(type);
  for (const int radius :
       {view.rules()[type].is_hall() ? 3 * base_radius : base_radius, game::unreachable}) {
    std::optional<std::pair<int, game::Tile>> best;
    for (const auto corner : survey.places(size, radius)) {
      const game::Box place{corner, size};
      // Few places will do for a hall, and few are the best so far for any other building.
      if (role == "hall" && !survey.good_site(type, corner)) continue;
      int cost = badness(role, survey, place);
      if ((best && cost >= best->first) || !survey.good_site(type, corner)) continue;
      if (role != "hall" && survey.crowded(place)) cost += crowding;
      if (!best || cost < best->first) best = {cost, corner};
    }
    if (best) return best->second;
  }
  return std::nullopt;
}

}  // namespace jalad::opponents
