#include "planexec/orders/passages.h"

#include "behaviors/unit_class.h"
#include "game/landmarks.h"
#include "game/legality.h"
#include "planexec/expansion.h"
#include "planexec/orders/settling.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using game::Access;
using game::Tile;
using game::Unit;

constexpr game::Cycle access_period{450};
constexpr int ferry_priority = 1;
/// With this many soldiers on foot, a plan that will need a ferry begins to build it.
constexpr int first_passengers = 2;

/// The transports for so many passengers, unless a step names the number.
int ferries_for(const Turn& turn, const behaviors::Action& action, int passengers) {
  if (action.ferries > 0) return action.ferries;
  const int seats = std::max(1, turn.view.rules()[turn.view.require("transport")].seats);
  return std::clamp((passengers + seats - 1) / seats, 1, std::max(1, turn.config().ferries));
}

bool worth_a_voyage(const game::View& view, int region) {
  const auto there = [&](const Unit& unit) { return land_region(view, unit) == region; };
  return game::any_of(view.all_buildings(), there) || game::any_of(view.enemies(), there);
}

/// Where a mission's units that stand by a tile must be ferried to, if anywhere. With `by_choice`
/// they sail even if they could walk.
std::optional<Tile> overseas_goal(const Turn& turn, const behaviors::Mission& mission, Tile from,
                                  bool by_choice) {
  const auto& view = turn.view;
  const auto& terrain = view.terrain();
  const int region = terrain.region(from);
  const auto& course = mission.course;
  if (const auto stop = course.route.empty() ? course.destination : course.route.front()) {
    const int there = terrain.region(*stop);
    return (by_choice || (there != region && worth_a_voyage(view, there))) &&
                   sea_links(terrain, from, *stop)
               ? stop
               : std::nullopt;
  }
  if (course.task != behaviors::Task::attack) return std::nullopt;
  if (region == terrain.region(view.home()) && !by_choice &&
      turn.plan.shipping.access != Access::water)
    return std::nullopt;
  auto targets = game::only(behaviors::UnitClass(view.rules(), mission.targets).enemies(view),
                            [&](const Unit& one) { return land_region(view, one) != 0; });
  const auto here = [&](const Unit& one) { return land_region(view, one) == region; };
  if (targets.empty() || (!by_choice && game::any_of(targets, here))) return std::nullopt;
  const auto washed = regions_by(terrain, seas_around(terrain, region));
  std::erase_if(targets,
                [&](const Unit* one) { return !game::contains(washed, land_region(view, *one)); });
  const Unit* nearest = game::least(targets, [&](const Unit& one) {
    const auto& type = view.type(one);
    return std::tuple(!type.is_hall(), !type.is_building(), steps(one.tile, from));
  });
  const auto goal = nearest != nullptr ? footing(view, *nearest) : std::nullopt;
  return goal && sea_links(terrain, from, *goal) ? goal : std::nullopt;
}

bool embarked(const Turn& turn, game::UnitId id) {
  return std::ranges::any_of(turn.plan.shipping.voyages, [&](const Voyage& voyage) {
    return std::ranges::any_of(
        voyage.trips, [&](const Trip& trip) { return game::contains(trip.passengers, id); });
  });
}

void book(Turn& turn, behaviors::Mission& mission) {
  const auto& view = turn.view;
  const auto& action = turn.node(mission.node).action();
  auto& shipping = turn.plan.shipping;
  // For each region that its units stand in, and whether they would sail by choice.
  std::map<std::pair<int, bool>, std::optional<Tile>> goals;
  std::erase_if(mission.units, [&](game::UnitId id) {
    const Unit* unit = view.find(id);
    if (unit == nullptr || !view.type(*unit).walks()) return false;
    if (embarked(turn, id) || view.aboard(*unit) != nullptr) {
      shipping.waiting.insert(mission.node);
      return true;
    }
    const int region = view.terrain().region(unit->tile);
    const bool by_choice = action.ferries > 0 && !shipping.landed.contains(id);
    const auto [known, first] = goals.try_emplace({region, by_choice});
    auto& goal = known->second;
    if (first && region != 0) goal = overseas_goal(turn, mission, unit->tile, by_choice);
    if (first && goal && !can_ferry(turn)) goal.reset();
    if (!goal) return false;
    auto passage = std::ranges::find_if(turn.passages, [&](const Passage& one) {
      return one.node == mission.node && !one.units.empty() &&
             view.terrain().region(view.find(one.units[0])->tile) == region;
    });
    if (passage == turn.passages.end())
      passage = turn.passages.insert(passage, {mission.node, {}, *goal, 1, action.escort});
    passage->units.push_back(id);
    passage->ferries = ferries_for(turn, action, static_cast<int>(passage->units.size()));
    shipping.waiting.insert(mission.node);
    return true;
  });
}

/// The ferry takes longer to build than a wave does to train.
void book_ahead(Turn& turn) {
  const auto& view = turn.view;
  const auto& root = turn.node(Plan::root);
  if (turn.plan.shipping.access != Access::water || root.children.empty()) return;
  const auto outline = turn.knowledge.plans.find(turn.node(root.children[0]).behavior.name);
  const int soldiers = game::count_if(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_soldier() && view.type(unit).walks();
  });
  if (outline != turn.knowledge.plans.end() && !outline->second.flies && !outline->second.sails &&
      soldiers >= first_passengers)
    turn.passages.push_back(
        {Plan::root, {}, {}, ferries_for(turn, {}, std::max(soldiers, outline->second.wave))});
}

/// Whether so many transports and what they need cost more oil than we have. It can then be
/// gathered while the rest is built.
bool lacks_oil_for(const game::View& view, int ferries) {
  const auto transport = ferries > 0 ? view.resolve("transport") : std::nullopt;
  if (!transport || view.count(*transport) >= ferries) return false;
  int oil = (ferries - view.count(*transport)) * view.rules()[*transport].cost.oil;
  for (const auto need : missing_needs(view, *transport)) {
    if (!game::any_of(view.buildings(), [&](const Unit& begun) { return begun.type == need; }))
      oil += view.rules()[need].cost.oil;
  }
  const bool paid = game::any_of(view.buildings(), [&](const Unit& yard) {
    return view.type(yard).shore && yard.activity == game::Activity::training;
  });
  return oil > view.me().stock.oil + (paid ? view.rules()[*transport].cost.oil : 0) &&
         view.oil_within_reach();
}

void pursue_ships(Turn& turn, const std::string& role, int wanted) {
  const auto type = wanted > 0 ? turn.view.resolve(role) : std::nullopt;
  const bool lacking =
      type && turn.view.count(*type) < wanted && turn.now() >= turn.plan.shipping.barred_until;
  // Soldiers are of no use without their ships, which are therefore paid for first.
  const int usual = std::exchange(turn.node(Plan::root).priority, ferry_priority);
  if (pursue_at_root(turn, role,
                     lacking ? std::vector{behaviors::have_goal(wanted, role)}
                             : std::vector<behaviors::Call>()) &&
      role == "transport")
    turn.plan.shipping.barred_until = turn.now() + turn.config().patience;
  turn.node(Plan::root).priority = usual;
}

}  // namespace

bool has_ferry(const game::View& view) {
  return std::ranges::any_of(view.own_types(), [&](const game::Headcount& one) {
    return view.rules()[one.type].is_ship() && view.rules()[one.type].seats > 0;
  });
}

bool can_ferry(const Turn& turn) {
  const auto transport = turn.view.resolve("transport");
  return transport && (has_ferry(turn.view) || (turn.now() >= turn.plan.shipping.barred_until &&
                                                game::obtainable(turn.view, *transport)));
}

void review_access(Turn& turn) {
  auto& shipping = turn.plan.shipping;
  if (game::enemy_reachable(turn.view)) {
    shipping.access = Access::open;
  } else if (shipping.access == Access::open || turn.now() >= shipping.next_review) {
    shipping.access = access_to(turn.view, turn.view.enemies(), can_ferry(turn));
    shipping.next_review = turn.now() + access_period;
  }
}

bool awaits_ferry(Turn& turn, const Node& node, int passengers) {
  const auto& view = turn.view;
  const auto& action = node.action();
  const bool by_sea =
      turn.plan.shipping.access == Access::water ||
      (action.ferries > 0 && sea_links(view.terrain(), view.home(), enemy_home(view)));
  if (!by_sea || passengers == 0 || !can_ferry(turn)) return false;
  turn.passages.push_back({node.id, {}, {}, ferries_for(turn, action, passengers), action.escort});
  return !has_ferry(view);
}

void book_passages(Turn& turn) {
  turn.plan.shipping.waiting.clear();
  auto& missions = turn.decisions.missions;
  for (auto mission = missions.begin(); mission != missions.end();) {
    const bool marches = turn.plan.nodes.contains(mission->node) && !mission->units.empty() &&
                         mission->targets != "threat";
    if (marches) book(turn, *mission);
    mission = marches && mission->units.empty() ? missions.erase(mission) : mission + 1;
  }
  book_ahead(turn);
  send_migrants(turn);
  int ferries = 0;
  int escort = 0;
  for (const auto& passage : turn.passages) {
    ferries = std::max(ferries, passage.ferries);
    escort = std::max(escort, passage.escort);
  }
  if (ferries > 0)
    ferries +=
        std::min(static_cast<int>(turn.plan.shipping.aground.size()), turn.config().attempts);
  pursue_ships(turn, "transport", ferries);
  pursue_ships(turn, "platform", lacks_oil_for(turn.view, ferries) ? 1 : 0);
  pursue_ships(
      turn, "destroyer",
      escort > 0 && behaviors::UnitClass(turn.view.rules(), "warship").count_own(turn.view) < escort
          ? escort
          : 0);
}

}  // namespace jalad::planexec
