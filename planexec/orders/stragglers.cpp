#include "planexec/orders/stragglers.h"

#include <span>

#include "game/legality.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {
namespace {

using game::TypeId;
using game::Unit;

constexpr int fewest_hunters = 2;
constexpr int most_hunters = 12;
/// A search goes on to the nearest of so many berths, taken at random.
constexpr int berths_drawn = 3;

int price(const game::Type& type) { return type.cost.gold + type.cost.wood + 2 * type.cost.oil; }

/// Of all that we lack to make a type.
int outlay(const game::View& view, TypeId product) {
  const auto& rules = view.rules();
  int sum = 0;
  for (const auto id : rules.all()) {
    if (rules[id].is_building() && view.count(id) == 0 && rules.leads_to(id, product))
      sum += price(rules[id]);
  }
  return sum;
}

/// The deep seas by our shipyards, or without one, those in which one could be built.
std::vector<int> launching_seas(const game::View& view) {
  const auto& waters = view.terrain().waters();
  std::vector<int> seas;
  const auto add_around = [&](game::Box place) {
    waters.deep.berths.for_each_in(berths_around(place), [&](game::Tile berth) {
      if (!game::contains(seas, waters.deep.at(berth))) seas.push_back(waters.deep.at(berth));
    });
  };
  const auto yard = view.resolve("shipyard");
  for (const Unit* building : view.buildings()) {
    if (building->type == yard) add_around(view.box(*building));
  }
  const int home = view.terrain().region(view.home());
  for (const auto& landing :
       seas.empty() ? std::span(waters.landings) : std::span<const game::Landing>()) {
    if (view.terrain().region(landing.shore[0]) == home) add_around({landing.berth});
  }
  return seas;
}

bool could_hunt(const game::View& view, TypeId hunter, const std::vector<int>& seas,
                const Unit& target) {
  const auto& type = view.rules()[hunter];
  if (!type.can_hit(view.type(target)) || (view.rules().has(target.type, game::Trait::cloaked) &&
                                           !view.rules().has(hunter, game::Trait::detector)))
    return false;
  const auto& waters = view.terrain().waters();
  bool reached = !type.is_ship();
  waters.deep.berths.for_each_in(view.box(target).grown(type.weapon->range), [&](game::Tile berth) {
    reached = reached || (game::contains(seas, waters.deep.at(berth)) &&
                          in_reach({berth, type.size}, view.box(target), type.weapon->range));
  });
  return reached;
}

}  // namespace

std::optional<behaviors::Call> hunters_for(const Turn& turn, const game::Units& targets) {
  const auto& view = turn.view;
  const auto& rules = view.rules();
  const auto seas = launching_seas(view);
  std::optional<std::tuple<int, int, TypeId>> best;
  for (const auto id : rules.all()) {
    const auto& type = rules[id];
    if (!type.weapon || type.kind != game::Kind::unit || type.walks() || !type.made_with ||
        view.resolve(rules.role_of(id)) != id || !game::obtainable(view, id) ||
        out_of_reach(turn, id) ||
        !game::any_of(targets, [&](const Unit& one) { return could_hunt(view, id, seas, one); }))
      continue;
    const int guns = game::count_if(targets, [&](const Unit& one) {
      return view.type(one).can_hit(type) && !view.type(one).is_worker();
    });
    const int count = std::clamp(guns + 1, fewest_hunters, most_hunters);
    const std::tuple option{outlay(view, id) + count * price(type), count, id};
    if (!best || option < *best) best = option;
  }
  if (!best) return std::nullopt;
  return behaviors::have_goal(std::get<1>(*best), rules.role_of(std::get<2>(*best)));
}

game::Units free_hunters(const Turn& turn, const game::Units& targets) {
  const auto& view = turn.view;
  return game::only(view.own(), [&](const Unit& unit) {
    const auto& type = view.type(unit);
    return type.weapon && type.kind == game::Kind::unit && !type.walks() && turn.available(unit) &&
           game::any_of(targets, [&](const Unit& one) {
             return can_get_at(view, unit, one) &&
                    (!view.hidden(one) || view.rules().has(unit.type, game::Trait::detector));
           });
  });
}

void search_the_sea(Turn& turn, Node& node, const game::Units& targets) {
  const auto& view = turn.view;
  const bool hidden = !game::any_of(targets, [&](const Unit& one) { return !view.hidden(one); });
  const auto& seas = view.terrain().waters().deep;
  for (auto& squad : node.squads) {
    auto& route = squad.course.route;
    const Unit& leader = *view.find(squad.units[0]);
    if (view.type(leader).walks() || (hidden && !route.empty())) continue;
    route.clear();
    std::vector<game::Tile> berths;
    if (hidden) {
      seas.berths.for_each_in(seas.berths.whole(), [&](game::Tile berth) {
        if (!view.type(leader).is_ship() || seas.at(berth) == seas.at(leader.tile))
          berths.push_back(berth);
      });
    }
    for (int i = 0; i < berths_drawn && !berths.empty(); ++i) {
      const auto berth = berths[turn.plan.random.below(static_cast<int>(berths.size()))];
      if (route.empty() || steps(berth, leader.tile) < steps(route[0], leader.tile))
        route = {berth};
    }
  }
}

}  // namespace jalad::planexec
