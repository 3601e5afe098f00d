#include "planexec/orders/settling.h"

#include "adaptation/prerequisites.h"
#include "behaviors/sensors.h"
#include "planexec/expansion.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/passages.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {
namespace {

using game::Unit;

/// A mine overseas must hold this many times a hall's price, as the ferry has a price too.
constexpr int least_overseas_return = 6;
/// Fewer than this are not worth a voyage.
constexpr int fewest_migrants = 3;

int region_of(const game::View& view, const Unit& unit) { return view.terrain().region(unit.tile); }

const Unit* colonys_mine(const game::View& view) {
  const int home = view.terrain().region(view.home());
  if (!game::any_of(view.depots(), [&](const Unit& depot) {
        return view.type(depot).is_hall() && region_of(view, depot) != home;
      }))
    return nullptr;
  return game::least(game::only(behaviors::own_mines(view),
                                [&](const Unit& mine) { return region_of(view, mine) != home; }),
                     [](const Unit& mine) { return -mine.amount; });
}

/// Whether the plan has a step for its first hall, whose turn has not come.
bool hall_comes_later(const Turn& turn) {
  return std::ranges::any_of(turn.plan.nodes, [&](const auto& entry) {
    const Node& node = entry.second;
    return !node.started && !ended(node.status) && makes_something(turn, node) &&
           turn.view.rules()[product_of(turn, node)].is_hall() &&
           node.action().up_to == behaviors::Term(1);
  });
}

bool leaves_enough_for_a_hall(const Turn& turn, const Node& order) {
  const auto& rules = turn.view.rules();
  auto price = rules[turn.view.require("hall")].cost;
  if (makes_something(turn, order)) price += rules[product_of(turn, order)].cost;
  for (const auto& entry : turn.plan.jobs) {
    if (entry.job.unpaid()) price += rules[entry.job.product].cost;
  }
  return turn.view.me().stock.covers(price);
}

}  // namespace

const Unit* mine_overseas(const Turn& turn) {
  const auto& view = turn.view;
  const auto& terrain = view.terrain();
  const int home = terrain.region(view.home());
  const int price = view.rules()[view.require("hall")].cost.gold;
  const auto served = behaviors::own_mines(view);
  auto mines = game::only(view.mines(), [&](const Unit& mine) {
    const int region = region_of(view, mine);
    return region != home && mine.amount >= least_overseas_return * price &&
           !game::contains(served, &mine) &&
           !game::contains(turn.plan.shipping.shunned, mine.tile) &&
           !game::any_of(view.enemies(), [&](const Unit& enemy) {
             return view.type(enemy).is_building() && region_of(view, enemy) == region;
           });
  });
  if (mines.empty() || !can_ferry(turn)) return nullptr;
  const auto washed = regions_by(terrain, seas_around(terrain, home));
  std::erase_if(mines,
                [&](const Unit* mine) { return !game::contains(washed, region_of(view, *mine)); });
  return game::least(mines, [&](const Unit& mine) { return steps(mine.tile, view.home()); });
}

bool look_overseas(Turn& turn, Node& node) {
  // The settler has found no site by this one.
  if (node.tree) turn.plan.shipping.shunned.push_back(*node.tree);
  const Unit* mine = mine_overseas(turn);
  if (mine == nullptr) return false;
  node.tree = mine->tile;
  turn.events.emplace_back(
      traces::Adaptation{node.id,
                         {fmt::format("found no site at home, and will settle by the mine at {},{}",
                                      mine->tile.x, mine->tile.y)}});
  return true;
}

bool bring_settler(Turn& turn, Node& node) {
  const auto& view = turn.view;
  const int island = view.terrain().region(*node.tree);
  if (!node.actors.empty() && view.find(node.actors[0]) == nullptr) {
    node.actors.clear();
    if (++node.attempts >= turn.config().attempts)
      fail(turn, node, {FailureKind::unit_lost, "the settlers died"});
    return false;
  }
  if (node.actors.empty()) {
    const auto workers = free_workers(turn, [](const Unit& /*any*/) { return true; });
    const Unit* worker = game::least(workers, [&](const Unit& one) {
      return std::tuple(region_of(view, one) != island, !one.idle(), one.amount);
    });
    // It stays at its work until there is a ship.
    if (worker != nullptr && (region_of(view, *worker) == island || has_ferry(view))) {
      node.actors = {worker->id};
      turn.plan.claims.take(worker->id, node.id);
    }
  }
  if (!node.actors.empty() && region_of(view, *view.find(node.actors[0])) == island) return true;
  if (can_ferry(turn)) {
    turn.passages.push_back({node.id, node.actors, *node.tree});
  } else {
    fail(turn, node, {FailureKind::no_way, "no ferry can be had"});
  }
  return false;
}

std::optional<behaviors::Call> hall_before(const Turn& turn, const Node& node) {
  auto hall = adaptation::income_prerequisite(turn.view);
  if (hall && hall_comes_later(turn) && leaves_enough_for_a_hall(turn, node)) return std::nullopt;
  for (int id = node.id; hall && id != 0; id = turn.node(id).parent) {
    const Node& above = turn.node(id);
    if (above.kind == NodeKind::goal &&
        game::contains(above.subgoal().goal.arguments, behaviors::Term("transport")))
      return std::nullopt;
  }
  return hall;
}

std::vector<game::Tile> colonies(const game::View& view) {
  std::vector<int> regions{view.terrain().region(view.home())};
  std::vector<game::Tile> tiles;
  for (const Unit* hall : view.depots()) {
    const int region = region_of(view, *hall);
    if (!view.type(*hall).is_hall() || game::contains(regions, region)) continue;
    regions.push_back(region);
    if (game::any_of(view.own(), [&](const Unit& unit) {
          return view.type(unit).is_worker() && region_of(view, unit) == region;
        }))
      tiles.push_back(hall->tile);
  }
  return tiles;
}

bool has_colony(const game::View& view) { return colonys_mine(view) != nullptr; }

void send_migrants(Turn& turn) {
  const auto& view = turn.view;
  auto& migrants = turn.plan.shipping.migrants;
  const Unit* mine = colonys_mine(view);
  const bool possible = mine != nullptr && has_ferry(view);
  std::erase_if(migrants, [&](game::UnitId id) {
    const Unit* worker = view.find(id);
    const bool over =
        worker == nullptr || !possible || region_of(view, *worker) == region_of(view, *mine);
    if (over) turn.plan.claims.release(id);
    return over;
  });
  if (!possible) return;
  const int lacking = turn.plan.workforce.wanted.gold - view.gatherers(game::Resource::gold);
  if (migrants.empty() && lacking >= fewest_migrants) {
    const auto served = behaviors::own_mines(view);
    auto spare = free_workers(turn, [&](const Unit& worker) {
      return !game::any_of(
          served, [&](const Unit& one) { return region_of(view, one) == region_of(view, worker); });
    });
    const int seats = view.rules()[view.require("transport")].seats;
    // One stays behind to build.
    spare = turn.knowledge.adapter->choose_actors(
        {}, spare, std::min({lacking, seats, static_cast<int>(spare.size()) - 1}), view.home(),
        view);
    if (std::ssize(spare) >= fewest_migrants) migrants = game::ids(spare);
    for (const auto id : migrants) turn.plan.claims.take(id, Plan::root);
  }
  if (!migrants.empty()) turn.passages.push_back({Plan::root, migrants, mine->tile});
}

}  // namespace jalad::planexec
