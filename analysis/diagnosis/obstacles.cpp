#include "analysis/diagnosis/obstacles.h"

#include <fmt/core.h>

#include <map>

#include "adaptation/derived.h"
#include "adaptation/prerequisites.h"
#include "analysis/diagnosis/abstract_trace.h"
#include "game/access.h"
#include "game/legality.h"
#include "game/spatial.h"
#include "support/fields.h"

namespace jalad::diagnosis {
namespace {

using game::Resource;
using game::TypeId;
using game::Unit;
using game::View;

/// A resource that workers are sent for does not come in if its stock has not risen for this long.
constexpr game::Cycle dry_spell = std::chrono::seconds(60);
/// Earlier agents got no ferry.
constexpr int first_sailing_edition = 4;

Forces forces_of(const View& view, const game::Units& units) {
  Forces forces;
  for (const Unit* unit : units) {
    const auto& type = view.type(*unit);
    forces.workers += type.is_worker() ? 1 : 0;
    forces.soldiers += type.is_soldier() ? 1 : 0;
    forces.ships += type.is_ship() ? 1 : 0;
    forces.buildings += type.is_building() ? 1 : 0;
    forces.worth += type.cost.gold + type.cost.wood;
  }
  return forces;
}

std::string price(const game::Resources& amount) {
  return fmt::format("{} gold and {} wood", amount.gold, amount.wood);
}

std::string price_against_stock(const View& view, TypeId product) {
  return fmt::format("One {} costs {}, and the stock was {}.", view.rules().role_of(product),
                     price(view.rules()[product].cost), price(view.me().stock));
}

bool under_construction(const View& view, TypeId type) {
  return any_of(view.buildings(),
                [&](const Unit& unit) { return unit.type == type && !unit.complete(); });
}

/// Goes down the tech tree, which has loops: a worker needs a hall, and a hall a worker.
class Feasibility {
 public:
  Feasibility(const View& view, bool possible) : view_(view), possible_(possible) {}

  std::optional<Holdup> obstacle_to(TypeId product) {
    const auto& role = view_.rules().role_of(product);
    if (game::contains(wanted_, product))
      return Holdup{Obstacle::impossible, "nothing was left that could make a " + role};
    if (!game::obtainable(view_, product))
      return Holdup{Obstacle::impossible, "this game did not allow another " + role};
    wanted_.push_back(product);
    auto found = missing_means(product);
    wanted_.pop_back();
    return found;
  }

 private:
  std::optional<Holdup> missing_means(TypeId product) {
    const auto& type = view_.rules()[product];
    for (const auto resource : {Resource::gold, Resource::wood}) {
      if (type.cost[resource] <= view_.me().stock[resource]) continue;
      auto found = obstacle_to_income(view_, resource, possible_);
      if (!found) continue;
      if (found->figures.empty()) found->figures = price_against_stock(view_, product);
      return found;
    }
    for (const auto& goal : adaptation::prerequisites(product, view_)) {
      if (auto found = obstacle_to_role(behaviors::word(goal.arguments.at(1)))) return found;
    }
    if (type.demand == 0) return std::nullopt;
    if (auto found = obstacle_to_food(view_)) return found;
    const auto farm = adaptation::best_farm(view_.rules());
    return farm && view_.spare_food() < type.demand && view_.me().demand >= view_.me().supply
               ? obstacle_to_role(*farm)
               : std::nullopt;
  }

  std::optional<Holdup> obstacle_to_role(const std::string& role) {
    const auto type = view_.resolve(role);
    return type && !under_construction(view_, *type) ? obstacle_to(*type) : std::nullopt;
  }

  const View& view_;
  bool possible_;
  std::vector<TypeId> wanted_;
};

}  // namespace

Standing standing_in(const View& view) {
  return {view.now(), forces_of(view, view.own()), forces_of(view, view.enemies())};
}

std::string roll_call(const View& view, const game::Units& units) {
  std::map<std::string, int> counts;
  for (const Unit* unit : units) ++counts[view.rules().role_of(unit->type)];
  std::string text;
  auto left = counts.size();
  for (const auto& [role, count] : counts) {
    --left;
    text += fmt::format("{} {}{}", count, role, left > 1 ? ", " : left == 1 ? " and " : "");
  }
  return text.empty() ? "nothing" : text;
}

std::optional<Holdup> obstacle_to_income(const View& view, Resource resource, bool possible) {
  if (resource == Resource::oil) {
    if (view.oil_within_reach()) return std::nullopt;
    return Holdup{Obstacle::impossible, "there was no oil that a tanker could get to"};
  }
  const auto obstacle = resource == Resource::gold ? Obstacle::gold : Obstacle::wood;
  const auto name = support::name_of(resource);
  const auto without = [&](const char* role) -> std::optional<Holdup> {
    const auto type = view.resolve(role);
    if (!type || view.me().stock.covers(view.rules()[*type].cost)) return std::nullopt;
    return Holdup{
        obstacle,
        fmt::format("no {} could come in without a {}, which could not be paid for", name, role),
        price_against_stock(view, *type)};
  };
  if (resource == Resource::gold ? view.mines().empty() : view.terrain().trees() == 0)
    return Holdup{obstacle, fmt::format("there was no {} left on the map", name)};

  const auto depots = game::only(view.depots(), [&](const Unit& depot) {
    return game::contains(view.type(depot).stores, resource);
  });
  if (depots.empty()) return without("hall");
  const auto workers =
      game::only(view.own(), [&](const Unit& unit) { return view.type(unit).is_worker(); });
  if (workers.empty()) {
    const bool training = any_of(
        depots, [](const Unit& depot) { return depot.activity == game::Activity::training; });
    return training ? std::nullopt : without("worker");
  }
  if (view.gatherers(resource) > 0 ||
      !any_of(depots, [](const Unit& depot) { return depot.complete(); }))
    return std::nullopt;
  if (!game::harvest_order(view, *workers[0], resource))
    return Holdup{obstacle, fmt::format("no {} was left that a worker could walk to", name)};
  if (possible) return std::nullopt;
  return Holdup{.obstacle = Obstacle::gatherers,
                .reason = "no worker was gathering " + name,
                .lacking = behaviors::Call{"gatherers", {name}}};
}

std::optional<Holdup> obstacle_to_food(const View& view) {
  if (view.me().demand < game::most_food) return std::nullopt;
  return Holdup{Obstacle::food,
                fmt::format("the game feeds no more than {} units", game::most_food),
                fmt::format("There were {}, with food for {}.", view.me().demand,
                            std::min(view.me().supply, game::most_food))};
}

std::optional<Holdup> obstacle_to_making(const View& view, TypeId product, bool possible) {
  // What no order could mend comes first.
  auto found = Feasibility(view, true).obstacle_to(product);
  return found || possible ? found : Feasibility(view, false).obstacle_to(product);
}

std::optional<Holdup> obstacle_to_counts(const View& view,
                                         const std::vector<behaviors::Threshold>& needs) {
  for (const auto& need : needs) {
    const auto type = need.sensor.name == "count" ? view.resolve(need.subject()) : std::nullopt;
    if (!type || view.count(*type) >= need.amount ||
        any_of(view.own(),
               [&](const game::Unit& unit) { return unit.type == type && !unit.complete(); }))
      continue;
    if (auto found = obstacle_to_making(view, *type)) return found;
  }
  return std::nullopt;
}

std::optional<Holdup> obstacle_to_saving(const View& view, TypeId product,
                                         const AbstractTrace& trace) {
  if (view.now() - trace.start < dry_spell) return std::nullopt;
  for (const auto resource : {game::Resource::gold, game::Resource::wood}) {
    const int cost = view.rules()[product].cost[resource];
    int later = view.me().stock[resource];
    bool dry = later < cost && view.gatherers(resource) > 0;
    for (auto then = trace.resources.rbegin();
         dry && then != trace.resources.rend() && view.now() - then->cycle <= dry_spell; ++then) {
      if (then->slot == view.me().slot)
        dry = std::exchange(later, then->stock[resource]) <= then->stock[resource];
    }
    if (!dry) continue;
    const auto name = support::name_of(resource);
    return Holdup{resource == game::Resource::gold ? Obstacle::gold : Obstacle::wood,
                  fmt::format("no {} came in, although workers were sent for it", name),
                  fmt::format("It costs {} {}, and the stock was {}.", cost, name,
                              view.me().stock[resource])};
  }
  return std::nullopt;
}

std::optional<Holdup> obstacle_to_hitting(const View& view) {
  const auto soldiers = game::only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_soldier() || view.type(unit).is_warship();
  });
  // Any soldier could hit what is on land, so an army that is yet to come is no obstacle of this
  // kind.
  const bool exposed = any_of(view.enemies(), [&](const Unit& enemy) {
    const auto& type = view.type(enemy);
    return type.domain == game::Domain::land ||
           (!view.hidden(enemy) &&
            any_of(soldiers, [&](const Unit& unit) { return view.type(unit).can_hit(type); }));
  });
  if (exposed || view.enemies().empty()) return std::nullopt;
  const bool seen = any_of(view.enemies(), [&](const Unit& enemy) { return !view.hidden(enemy); });
  return Holdup{Obstacle::weapon,
                seen ? "no soldier could hit what was left of the enemy"
                     : "what was left of the enemy was hidden under water",
                fmt::format("The enemy had {}, and the army was {}.",
                            roll_call(view, view.enemies()), roll_call(view, soldiers))};
}

bool ferry_serves(const AbstractTrace& trace, const View& view) {
  const auto transport = view.resolve("transport");
  if (!transport || game::enemy_reachable(view)) return false;
  const bool at_hand =
      view.count(*transport) > 0 || (trace.header.edition >= first_sailing_edition &&
                                     !obstacle_to_making(view, *transport, true));
  return at_hand && access_to(view, view.enemies(), true) == game::Access::water;
}

std::optional<Holdup> Barriers::between(const View& view) {
  const auto grounded = game::only(view.enemies(), [&](const Unit& unit) {
    return view.type(unit).domain != game::Domain::air;
  });
  if (grounded.empty() || view.own().empty() || game::enemy_reachable(view)) return std::nullopt;
  if (!cleared_) {
    std::vector<game::GroundChange> changes;
    const auto& forest = view.terrain().forest();
    forest.for_each_in(forest.whole(), [&](game::Tile tile) { changes.push_back({tile}); });
    cleared_ = view.terrain().with(changes);
  }
  const bool can_cut = any_of(grounded, [&](const Unit& enemy) {
    return cleared_->region(enemy.tile) == cleared_->region(view.home());
  });
  return Holdup{can_cut ? Obstacle::forest : Obstacle::water,
                can_cut
                    ? "trees barred every way to the enemy"
                    : "water, rock or walls barred every way to the enemy, and nobody got across",
                fmt::format("Beyond lay {}.", roll_call(view, grounded))};
}

}  // namespace jalad::diagnosis
