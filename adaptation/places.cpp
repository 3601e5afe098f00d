#include "adaptation/places.h"

#include <limits>

namespace jalad::adaptation {
namespace {

using game::Surroundings;

/// The cost of each unit of difference in a measure, and of each step from home.
struct Weights {
  int hall = 0;
  int mine = 0;
  int forest = 0;
  int front = 0;
  int open = 0;
  int walk = 0;
};

constexpr Weights usual_weights{
    .hall = 30, .mine = 5, .forest = 10, .front = 20, .open = 1, .walk = 1};
/// A hall is there for its mine, and a mill for its forest.
constexpr Weights hall_weights{.mine = 200, .forest = 10, .front = 0, .open = 2, .walk = 10};
constexpr Weights mill_weights{
    .hall = 20, .mine = 5, .forest = 60, .front = 10, .open = 1, .walk = 1};
constexpr int crowding_cost = 100;
/// Chance decides between costs that are closer than this, which is less than a step from the hall.
constexpr int near_tie = 25;
/// How far beyond the recorded distance from the hall to look, before looking everywhere.
constexpr int search_margin = 10;

int difference(std::optional<int> wanted, std::optional<int> found) {
  return wanted && found ? std::min(std::abs(*wanted - *found), game::largest_map_side) : 0;
}

/// It is right if it is below `enough`. The measures that are slow to take come last.
int mismatch(const Surroundings& wanted, const game::Survey& survey, game::Box place,
             const Weights& weights, int enough) {
  int sum = 0;
  const auto add = [&](int weight, std::optional<int> value, auto measure) {
    if (sum < enough && weight > 0 && value)
      sum += weight * difference(value, (survey.*measure)(place));
  };
  add(weights.hall, wanted.hall, &game::Survey::hall);
  add(weights.front, wanted.front, &game::Survey::front);
  add(weights.mine, wanted.mine, &game::Survey::mine);
  add(weights.forest, wanted.forest, &game::Survey::forest);
  add(weights.open, wanted.open, &game::Survey::open);
  return sum;
}

}  // namespace

std::optional<game::Tile> best_place(const std::optional<Surroundings>& wanted,
                                     std::optional<game::TypeId> building,
                                     const game::Survey& survey, const game::View& view,
                                     support::Random& random) {
  const game::Type* type = building ? &view.rules()[*building] : nullptr;
  const bool hall = type != nullptr && type->is_hall();
  const bool mill = type != nullptr && !type->stores.empty();
  const Weights& weights = hall ? hall_weights : mill ? mill_weights : usual_weights;
  const Surroundings model = wanted.value_or(hall   ? Surroundings{.mine = 0}
                                             : mill ? Surroundings{.hall = 0, .forest = 0}
                                                    : Surroundings{.hall = 0});
  const int size = type != nullptr ? type->size : 1;

  for (const int radius :
       {hall ? game::unreachable : model.hall.value_or(0) + search_margin, game::unreachable}) {
    std::optional<game::Tile> best;
    int lowest = std::numeric_limits<int>::max();
    for (const game::Tile corner : survey.places(size, radius)) {
      const game::Box place{corner, size};
      int cost = weights.walk * survey.from_home(place);
      if (cost >= lowest) continue;
      if (building && !survey.good_site(*building, corner)) continue;
      cost += random.below(near_tie);
      cost += mismatch(model, survey, place, weights, lowest - cost);
      if (cost >= lowest) continue;
      if (building && survey.crowded(place)) cost += crowding_cost;
      if (cost >= lowest) continue;
      best = corner;
      lowest = cost;
    }
    if (best) return best;
  }
  return std::nullopt;
}

}  // namespace jalad::adaptation
