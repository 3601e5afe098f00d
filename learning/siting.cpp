#include "learning/siting.h"

#include <algorithm>

#include "game/walls.h"

namespace jalad::learning {
namespace {

using game::Anchor;
using game::Box;
using game::Landmarks;
using game::Place;
using game::Unit;

/// In tiles: a building is away from the base if it is this far from home, and the second from the
/// buildings there.
constexpr int base_radius = 14;
constexpr int base_margin = 8;
/// A tower guards a mine, or a choke point, that is this near and nearer than the hall.
constexpr int by_a_mine = 4;
constexpr int by_a_choke = 8;

/// Whether it shoots, or can be made to.
bool is_tower(game::TypeId type, const game::Rules& rules) {
  return std::any_of(rules.all().begin(), rules.all().end(), [&](game::TypeId armed) {
    return rules[armed].weapon && rules.is_a(armed, type);
  });
}

/// The longest that the wall ever was, and where it stood.
std::pair<std::vector<game::UnitId>, Place> find_wall(const std::vector<Deed>& deeds,
                                                      const Demonstration& demonstration) {
  std::pair<std::vector<game::UnitId>, Place> longest;
  for (const auto& deed : deeds) {
    const auto& view = demonstration.at(deed.when.end);
    if (deed.aim.verb != behaviors::Verb::build || !game::may_have_a_wall(view)) continue;
    const Landmarks landmarks(view);
    const auto wall = wall_of(landmarks);
    if (wall.size() <= longest.first.size()) continue;
    const auto middle = landmarks.locate({Anchor::wall}).anchor.center();
    const auto* choke = landmarks.own_choke();
    const auto share = 100 * landmarks.nearest_on_way(middle) / landmarks.way().size();
    // On a map without a choke point, `choke` is the edge of the base, where such a wall belongs.
    const bool at_the_edge = choke != nullptr
                                 ? steps(choke->center, middle) <= base_radius
                                 : steps(view.home(), middle) <= base_radius + by_a_mine;
    longest = {game::ids(wall),
               at_the_edge ? Place{Anchor::choke} : Place{Anchor::way, static_cast<int>(share)}};
  }
  return longest;
}

std::optional<Place> place_of_hall(Box site, const Landmarks& landmarks) {
  const auto& view = landmarks.view();
  const auto mines = landmarks.expansions();
  const auto apart = [&](const Unit& mine) { return distance(view.box(mine), site); };
  const Unit* own = game::least(mines, apart);
  if (own == nullptr || apart(*own) > base_margin) return std::nullopt;
  const auto nearer = std::find(mines.begin(), mines.end(), own);
  const bool skipped = std::any_of(mines.begin(), nearer, [&](const Unit* mine) {
    return landmarks.from_home(mine->tile) + base_radius < landmarks.from_home(own->tile) &&
           !game::any_of(view.all_buildings(), [&](const Unit& unit) {
             return view.type(unit).is_hall() &&
                    in_reach(view.box(unit), view.box(*mine), base_margin);
           });
  });
  if (!skipped) return std::nullopt;
  return landmarks.from_anchor({Anchor::expansion, static_cast<int>(nearer - mines.begin())},
                               site.center());
}

/// Buildings that stand together keep to one anchor, so that they do on other maps too.
Place place_afield(Box site, const std::string& role, const Deed* last,
                   const Landmarks& landmarks) {
  auto own = landmarks.explain(site.center(), false);
  // Two of a kind can be begun at once on another map, and then neither has the other to stand by.
  if (last == nullptr || last->place->anchor == Anchor::beside ||
      (own.anchor == Anchor::beside && own.role != role))
    return own;
  const Box before{*last->order.tile, landmarks.view().rules()[*last->order.product].size};
  if (!in_reach(before, site, base_margin)) return own;
  auto place = landmarks.from_anchor(*last->place, site.center());
  const auto earlier = landmarks.from_anchor(*last->place, before.center());
  place.ahead += last->place->ahead - earlier.ahead;
  place.left += last->place->left - earlier.left;
  return place;
}

std::optional<Place> place_of_tower(Box site, const Landmarks& landmarks) {
  const auto& view = landmarks.view();
  if (steps(site.center(), view.home()) > base_radius + by_a_choke)
    return landmarks.explain(site.center(), false);
  const int to_hall = distance(site, Box{view.home()}.grown(2));
  for (const auto& [anchor, reach] :
       {std::pair{Anchor::choke, by_a_choke}, {Anchor::mine, by_a_mine}}) {
    if (anchor == Anchor::choke && landmarks.own_choke() == nullptr) continue;
    const int apart = distance(site, landmarks.locate({anchor}).anchor);
    if (apart <= reach && apart < to_hall) return landmarks.from_anchor({anchor}, site.center());
  }
  return std::nullopt;
}

}  // namespace

void find_places(std::vector<Deed>& deeds, const Demonstration& demonstration) {
  const auto [wall, place_of_wall] = find_wall(deeds, demonstration);
  std::vector<game::UnitId> outlying;
  const Deed* last = nullptr;
  for (auto& deed : deeds) {
    if (deed.aim.verb != behaviors::Verb::build) continue;
    const auto& view = demonstration.at(deed.when.start);
    const auto& type = view.rules()[*deed.order.product];
    const Box site{*deed.order.tile, type.size};
    if (view.depots().empty() || view.enemies().empty() || type.shore) continue;
    const Landmarks landmarks(view);
    deed.in_wall = deed.made && !type.is_hall() && game::contains(wall, *deed.made);
    if (deed.in_wall) {
      deed.place = place_of_wall;
    } else if (type.is_hall()) {
      deed.place = place_of_hall(site, landmarks);
    } else if (type.stores.empty() && steps(site.center(), view.home()) > base_radius &&
               !game::any_of(view.buildings(), [&](const Unit& other) {
                 return !game::contains(outlying, other.id) &&
                        in_reach(view.box(other), site, base_margin);
               })) {
      deed.place = place_afield(site, deed.aim.subject, last, landmarks);
      last = &deed;
      if (deed.made) outlying.push_back(*deed.made);
    } else if (is_tower(*deed.order.product, view.rules())) {
      deed.place = place_of_tower(site, landmarks);
    }
  }
}

}  // namespace jalad::learning
