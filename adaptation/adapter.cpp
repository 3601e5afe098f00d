#include "adaptation/adapter.h"

#include "adaptation/anchored_places.h"
#include "adaptation/counts.h"
#include "adaptation/places.h"
#include "adaptation/structure.h"
#include "game/crossing.h"
#include "game/landmarks.h"
#include "game/oil.h"

namespace jalad::adaptation {
namespace {

using game::Unit;

// How unsuitable an actor is, in tiles of extra walking.
constexpr int busy_cost = 8;
constexpr int other_work_cost = 4;
constexpr int full_load_cost = 6;
constexpr int full_load_of_wood_cost = 60;
constexpr int near_death_cost = 6;

int actor_cost(const behaviors::Action& action, const Unit& unit, game::Tile place,
               const game::View& view) {
  const auto& type = view.type(unit);
  const int health = std::max(1, type.hit_points);
  int cost = steps(unit.tile, place) + near_death_cost * (health - unit.hit_points) / health;
  if (unit.idle()) return cost;
  cost += busy_cost;
  if (action.taken_from && view.gathering(unit) != action.taken_from) cost += other_work_cost;
  if (!type.harvests.empty())
    cost += (unit.cargo == game::Resource::wood ? full_load_of_wood_cost : full_load_cost) *
            unit.amount / std::max(1, type.harvests[0].capacity);
  return cost;
}

class BySimilarity : public Adapter {
 public:
  Changes fit(behaviors::Behavior& behavior, const behaviors::Call& goal,
              const behaviors::Vocabulary& vocabulary, const game::View& view,
              const AdaptationConfig& config) const override {
    Changes changes;
    scale_counts(behavior, goal, vocabulary, changes);
    if (config.structural) adapt_structure(behavior, vocabulary, view, changes);
    return changes;
  }

  [[nodiscard]] game::Units choose_actors(const behaviors::Action& action, game::Units candidates,
                                          int count, game::Tile place,
                                          const game::View& view) const override {
    std::stable_sort(candidates.begin(), candidates.end(), [&](const Unit* a, const Unit* b) {
      return actor_cost(action, *a, place, view) < actor_cost(action, *b, place, view);
    });
    candidates.resize(std::min<std::size_t>(candidates.size(), std::max(0, count)));
    return candidates;
  }

  [[nodiscard]] std::optional<game::Tile> choose_place(const behaviors::Action& action,
                                                       std::optional<game::TypeId> building,
                                                       const game::Survey& survey,
                                                       const game::View& view,
                                                       support::Random& random) const override {
    if (action.place && !building) return game::Landmarks(view).locate(*action.place).tile;
    if (building && view.rules()[*building].shore)
      return shore_site(view, *building, survey.taken());
    if (building && view.rules()[*building].is_platform()) return best_patch(view, survey.taken());
    std::optional<game::Tile> site;
    if (action.across) site = site_across(*action.place, *building, survey, view);
    if (action.place && !site) site = site_at(*action.place, *building, survey, view, random);
    return site ? site : best_place(action.site, building, survey, view, random);
  }
};

}  // namespace

support::Registry<Adapter> standard_adapters() {
  support::Registry<Adapter> registry("adaptation method");
  registry.add("similarity", std::make_shared<BySimilarity>());
  return registry;
}

}  // namespace jalad::adaptation
