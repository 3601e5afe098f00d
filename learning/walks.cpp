#include "learning/walks.h"

#include <algorithm>

#include "game/fog.h"
#include "game/landmarks.h"
#include "learning/waves.h"
#include "support/fields.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;
using game::Anchor;
using game::Tile;

constexpr std::size_t most_waypoints = 3;
constexpr int waypoint_spacing = 12;
/// In tiles: unexplored ground this near to home is no place to find the enemy.
constexpr int own_ground = 14;
/// What has not been seen for this long is worth another look.
constexpr game::Cycle stale_time = 30s;

bool unexplored(Tile tile, const game::View& view) {
  return view.fog() != nullptr && !view.fog()->looks.last(tile);
}

/// Under fog, a scout goes to a place because of what is not known of it.
game::Place place_of(Tile tile, const game::View& view) {
  auto place = game::Landmarks(view).explain(tile, true);
  if (place.anchor == Anchor::way && unexplored(tile, view)) return {Anchor::unexplored};
  if (place.anchor == Anchor::enemy_base && staleness(view, enemy_home(view)) >= stale_time)
    place.anchor = Anchor::stale;
  return place;
}

/// The first of a unit's deeds that sent it to look for an enemy that had not been found.
const Deed* search_in(const Outing& outing, const std::vector<Deed>& deeds,
                      const Demonstration& demonstration) {
  for (const auto index : outing.walks) {
    const Deed& deed = deeds[index];
    const auto& view = demonstration.at(deed.when.start);
    if (!deed.manoeuvre && deed.order.actors.size() <= most_scouts && unlocated_enemies(view) > 0 &&
        unexplored(*deed.order.tile, view) && steps(*deed.order.tile, view.home()) > own_ground)
      return &deed;
  }
  return nullptr;
}

/// Which start places were visited depends on the map and on luck. When, and by whom, carries over.
Manoeuvre search_by(const Deed& first, const Demonstration& demonstration) {
  const auto& view = demonstration.at(first.when.start);
  const int workers = demonstration.vocabulary().read(count_of("worker"), view);
  Action move{Verb::move};
  move.place = {Anchor::unexplored};
  const Condition found{{{{Call{"unlocated"}, Relation::equal, Term(0)}}}};
  const Step wait{.what = Action{Verb::wait}, .until = at_least({{count_of("worker"), workers}})};
  const auto group = group_step("scouts", composition(first.order.actors, view),
                                {{Block{Flow::repeat, {{move}}, found}}, {Action{Verb::withdraw}}});
  return {.goal = Call{"scout_enemy"},
          .step = {Block{Flow::sequence, {wait, group}}},
          .when = first.when};
}

std::optional<Finding> round_of(const Outing& outing, const std::vector<Deed>& deeds,
                                const Demonstration& demonstration) {
  Finding found;
  Action move{Verb::move};
  std::optional<Tile> last;
  for (const auto& stop : outing.stops) {
    const auto& view = demonstration.at(stop.ordered);
    const Deed& deed = deeds[stop.deeds[0]];
    if (deed.manoeuvre || deed.order.actors.size() > most_scouts ||
        (!last && on_our_side(stop.tile, view)))
      continue;
    found.deeds.push_back(stop.deeds[0]);
    if (!last) found.manoeuvre.when.start = stop.ordered;
    found.manoeuvre.when.end = stop.stay.start + game::Cycle(1);
    if (on_our_side(stop.tile, view)) break;
    if (move.route.size() > most_waypoints || (last && steps(*last, stop.tile) < waypoint_spacing))
      continue;
    last = stop.tile;
    move.route.push_back(place_of(stop.tile, view));
  }
  if (!last) return std::nullopt;
  move.place = move.route.back();
  move.route.pop_back();
  const Deed& first = deeds[found.deeds[0]];
  found.manoeuvre.goal = {"scout", {support::name_of(move.place->anchor)}};
  found.manoeuvre.step =
      group_step("scouts", composition(first.order.actors, demonstration.at(first.when.start)),
                 {{move}, {Action{Verb::withdraw}}});
  return found;
}

}  // namespace

std::vector<Finding> find_walks(const std::vector<Outing>& outings, const std::vector<Deed>& deeds,
                                const Demonstration& demonstration) {
  std::vector<Finding> found;
  std::optional<Finding> search;
  for (const auto& outing : outings) {
    if (!outing.strikes.empty()) continue;
    if (const Deed* first = outing.building ? nullptr : search_in(outing, deeds, demonstration)) {
      if (!search) search.emplace();
      if (search->deeds.empty() || first->when.start < search->manoeuvre.when.start)
        search->manoeuvre = search_by(*first, demonstration);
      std::ranges::copy(outing.walks, std::back_inserter(search->deeds));
      continue;
    }
    if (!outing.building) {
      if (auto round = round_of(outing, deeds, demonstration)) found.push_back(std::move(*round));
      continue;
    }
    if (!deeds[*outing.building].place) continue;
    auto& walk = found.emplace_back(
        Finding{{.kind = Manoeuvre::Kind::builders_walk, .building = *outing.building}});
    for (const auto& stop : outing.stops) walk.deeds.push_back(stop.deeds[0]);
  }
  if (search) found.push_back(std::move(*search));
  return found;
}

}  // namespace jalad::learning
