#include "learning/companies.h"

#include <algorithm>

#include "game/landmarks.h"
#include "learning/waves.h"

namespace jalad::learning {
namespace {

using namespace std::chrono_literals;
using game::Tile;
using game::Unit;

/// A person takes this long to send off one group, and spreads it over so many tiles.
constexpr game::Cycle sending_time = 10s;
constexpr int same_place = 8;
/// A stop is aside if it makes the walk this many steps longer, or is this far from the usual way.
constexpr int least_detour = 8;
constexpr int off_the_way = 9;
constexpr int near_the_enemy = 26;
constexpr int contact_distance = 8;
/// Its bearing is taken where it comes this near to the enemy's base.
constexpr int entry_distance = 13;
/// What a company goes for shows in the orders of this time after it has met the enemy.
constexpr game::Cycle opening_time = 45s;

game::Units present(const Company& company, const game::View& view) {
  game::Units units;
  for (const Outing* outing : company.outings) {
    if (const Unit* unit = view.find(outing->unit)) units.push_back(unit);
  }
  return units;
}

game::Units met_by(const game::Units& members, const game::View& view) {
  return game::only(view.enemies(), [&](const Unit& enemy) {
    return enemy.known == game::Known::seen && game::any_of(members, [&](const Unit& member) {
             return steps(member.tile, enemy.tile) <= contact_distance;
           });
  });
}

/// The stops of the unit that made the most, as far as most of the others made them too.
std::vector<std::vector<const Stop*>> shared_stops(const Company& company) {
  const Outing& lead = **std::max_element(
      company.outings.begin(), company.outings.end(),
      [](const Outing* a, const Outing* b) { return a->stops.size() < b->stops.size(); });
  std::vector<std::vector<const Stop*>> shared;
  for (auto stop = lead.stops.begin(); stop != lead.stops.end(); ++stop) {
    if (stop + 1 != lead.stops.end() && steps(stop->tile, stop[1].tile) <= same_place / 2) continue;
    std::vector<const Stop*> alike;
    int units = 0;
    for (const Outing* outing : company.outings) {
      const auto before = alike.size();
      for (const auto& other : outing->stops) {
        if (steps(other.tile, stop->tile) <= same_place && !other.homeward) alike.push_back(&other);
      }
      units += alike.size() > before ? 1 : 0;
    }
    if (2 * units > company.size()) shared.push_back(std::move(alike));
  }
  return shared;
}

Waypoint waypoint_of(std::vector<const Stop*> stops, const Company& company,
                     const Demonstration& demonstration) {
  const auto middle_by = [&](auto&& key) {
    std::stable_sort(stops.begin(), stops.end(),
                     [&](const Stop* a, const Stop* b) { return key(*a) < key(*b); });
    return stops[stops.size() / 2];
  };
  const auto left = middle_by([](const Stop& stop) { return stop.stay.end; })->stay.end;
  const Stop& typical = *middle_by([](const Stop& stop) { return stop.stay.start; });
  const auto gathered = stops[(stops.size() - 1) * 4 / 5]->stay.start;
  middle_by([](const Stop& stop) { return stop.ordered; });

  const auto& view = demonstration.at(typical.ordered);
  const game::Landmarks landmarks(view);
  const Tile tile = typical.tile;
  const Tile aim = company.outings[0]->aim;
  game::Distances to_aim(view.terrain().open_tiles(), {{aim}});
  const int direct = to_aim.nearest({view.home()});
  const int detour =
      direct < game::unreachable ? landmarks.from_home(tile) + to_aim.nearest({tile}) - direct : 0;
  const int off = steps(tile, landmarks.way()[landmarks.nearest_on_way(tile)]);
  const bool left_home =
      steps(tile, view.home()) > near_the_enemy / 2 && !(on_our_side(tile, view) && typical.held);
  const bool near_enemy =
      !on_our_side(tile, view) && steps(tile, landmarks.enemy_base()) <= near_the_enemy;
  return {landmarks.explain(tile, true),
          {.anchor = game::Anchor::enemy_base,
           .ahead = -game::distance({tile}, {landmarks.enemy_base()})},
          stops[0]->ordered,
          left - gathered,
          left_home && (detour >= least_detour || (typical.marched && off >= off_the_way)),
          near_enemy,
          std::move(stops)};
}

void follow_the_fight(const Company& company, const Demonstration& demonstration,
                      Conduct& conduct) {
  std::vector<game::UnitId> met;
  std::optional<game::Cycle> contact;
  std::vector<int> bearings;
  std::set<game::UnitId> entered;
  const auto& start = demonstration.at(company.ordered);
  const game::Landmarks landmarks(start);
  for (const auto& view : demonstration.from(company.ordered)) {
    if (view.now() > conduct.recalled.value_or(conduct.end) ||
        (!conduct.recalled && contact && view.now() > *contact + opening_time))
      break;
    const auto members = present(company, view);
    const auto enemies = met_by(members, view);
    for (const auto id : std::exchange(met, game::ids(enemies)))
      conduct.kills += view.fallen(id) ? 1 : 0;
    if (!contact && !enemies.empty()) contact = view.now();
    for (const Unit* member : members) {
      if (game::in_reach({member->tile}, {landmarks.enemy_base()}, entry_distance) &&
          entered.insert(member->id).second)
        bearings.push_back(landmarks.bearing(member->tile));
    }
    conduct.losses = company.size() - static_cast<int>(members.size());
  }
  conduct.contact = contact.value_or(company.ordered);
  std::sort(bearings.begin(), bearings.end());
  conduct.bearing =
      bearings.empty() ? landmarks.bearing(company.from) : bearings[bearings.size() / 2];
  if (!conduct.recalled) return;
  const auto& last = demonstration.at(*conduct.recalled);
  conduct.odds = behaviors::odds_around(last, present(company, last));
}

/// A wounded unit or two that is pulled out does not call the company back.
std::optional<game::Cycle> recall_of(const Company& company, const std::vector<Deed>& deeds) {
  std::vector<game::Cycle> recalls;
  for (const Outing* outing : company.outings) {
    if (outing->recall) recalls.push_back(deeds[*outing->recall].when.start);
  }
  std::sort(recalls.begin(), recalls.end());
  for (const auto recall : recalls) {
    const auto fighting_on =
        std::count_if(company.outings.begin(), company.outings.end(),
                      [&](const Outing* outing) { return outing->end > recall + sending_time; });
    const auto leaving = std::count_if(recalls.begin(), recalls.end(), [&](game::Cycle other) {
      return other >= recall && other <= recall + sending_time;
    });
    if (leaving > 2 * fighting_on) return recall;
  }
  return std::nullopt;
}

void find_prey(const Company& company, const std::vector<Deed>& deeds,
               const Demonstration& demonstration, Conduct& conduct) {
  std::set<std::size_t> strikes;
  for (const Outing* outing : company.outings)
    strikes.insert(outing->strikes.begin(), outing->strikes.end());
  std::map<std::string, std::size_t> aimed;
  std::size_t all = 0;
  std::string first;
  for (const auto index : strikes) {
    const Deed& deed = deeds[index];
    const auto& view = demonstration.at(deed.when.start);
    const Unit* target = deed.order.target ? view.find(*deed.order.target) : nullptr;
    if (target == nullptr || deed.when.start > conduct.contact + opening_time) continue;
    const auto& type = view.type(*target);
    const auto& role = view.rules().role_of(target->type);
    all += deed.order.actors.size();
    if (type.weapon && !type.is_worker()) continue;
    aimed[role] += deed.order.actors.size();
    // Idle soldiers are given the nearest target one by one, but a purpose is given to all.
    if (first.empty() && 2L * std::ssize(deed.order.actors) > company.size()) first = role;
  }
  for (const auto& [role, orders] : aimed) {
    if (3 * orders >= 2 * all) conduct.prey = role;
  }
  conduct.sought_prey = !first.empty() && first == conduct.prey;
}

std::vector<behaviors::Share> members_of(const Company& company, const std::vector<Deed>& deeds,
                                         const Demonstration& demonstration) {
  game::Units units;
  for (const Outing* outing : company.outings)
    units.push_back(demonstration.at(deeds[outing->strikes[0]].when.start).find(outing->unit));
  return roles_of(units, demonstration.vocabulary().rules());
}

}  // namespace

std::vector<Company> find_companies(const std::vector<Outing>& outings,
                                    const std::vector<Deed>& deeds) {
  std::vector<const Outing*> strikers;
  for (const auto& outing : outings) {
    if (!outing.strikes.empty()) strikers.push_back(&outing);
  }
  std::stable_sort(strikers.begin(), strikers.end(),
                   [](const Outing* a, const Outing* b) { return a->strikes[0] < b->strikes[0]; });
  std::vector<Company> companies;
  for (const Outing* outing : strikers) {
    const auto ordered = deeds[outing->strikes[0]].when.start;
    const Tile from = outing->stops.empty() ? outing->aim : outing->stops.back().tile;
    const auto same = std::find_if(companies.begin(), companies.end(), [&](const Company& company) {
      // Those who set out from near one another, or from nowhere in particular, go together.
      const bool alike = outing->stops.empty() != company.outings[0]->stops.empty()
                             ? company.outings[0]->strikes[0] == outing->strikes[0]
                             : steps(company.from, from) <= same_place;
      return ordered - company.ordered <= sending_time && alike;
    });
    (same != companies.end() ? *same : companies.emplace_back(Company{{}, ordered, from}))
        .outings.push_back(outing);
  }
  return companies;
}

Conduct conduct_of(const Company& company, const std::vector<Deed>& deeds,
                   const Demonstration& demonstration) {
  Conduct conduct{members_of(company, deeds, demonstration)};
  for (const Outing* outing : company.outings) conduct.end = std::max(conduct.end, outing->end);
  for (auto& stops : shared_stops(company))
    conduct.waypoints.push_back(waypoint_of(std::move(stops), company, demonstration));
  conduct.recalled = recall_of(company, deeds);
  follow_the_fight(company, demonstration, conduct);
  find_prey(company, deeds, demonstration, conduct);
  return conduct;
}

}  // namespace jalad::learning
