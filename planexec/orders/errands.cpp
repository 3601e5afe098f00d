#include "planexec/orders/errands.h"

#include "behaviors/unit_class.h"
#include "planexec/expansion.h"
#include "planexec/groups.h"
#include "planexec/orders/fighting.h"

namespace jalad::planexec {
namespace {

using behaviors::Verb;
using game::OrderKind;
using game::Unit;

/// The order without its actors, or nothing if it has no object.
std::optional<game::Order> order_for(const Turn& turn, const behaviors::Action& action) {
  const auto& view = turn.view;
  if (action.verb == Verb::hold) return game::Order{.kind = OrderKind::stand_ground};
  if (action.verb == Verb::repair) {
    const auto damaged = game::only(
        behaviors::UnitClass(view.rules(), behaviors::word(action.subject)).own(view),
        [&](const Unit& unit) {
          return view.type(unit).repair_points > 0 && unit.hit_points < view.type(unit).hit_points;
        });
    const Unit* worst = game::least(damaged, [&](const Unit& unit) {
      return 100 * unit.hit_points / view.type(unit).hit_points;
    });
    if (worst == nullptr) return std::nullopt;
    return game::Order{.kind = OrderKind::repair, .tile = worst->tile, .target = worst->id};
  }
  const auto place = place_of_errand(turn, action);
  if (!place) return std::nullopt;
  return game::Order{.kind = action.verb == Verb::move ? OrderKind::move : OrderKind::patrol,
                     .tile = place};
}

void start(Turn& turn, Node& node) {
  const bool grouped = group_of(turn, node) != nullptr;
  const auto free =
      grouped ? Muster{members_of(turn, node), game::most_food} : muster(turn, node.action());
  auto order = free.units.empty() ? std::nullopt : order_for(turn, node.action());
  if (!order) return finish(turn, node, Status::done);
  node.actors = game::ids(
      turn.knowledge.adapter->choose_actors(node.action(), free.units, std::max(1, free.least),
                                            order->tile.value_or(turn.view.home()), turn.view));
  for (const auto id : node.actors) {
    if (!grouped) turn.plan.claims.take(id, node.id);
  }
  order->actors = node.actors;
  turn.issue(node, std::move(*order));
}

}  // namespace

std::optional<game::Tile> place_of_errand(const Turn& turn, const behaviors::Action& action) {
  return turn.knowledge.adapter->choose_place(action, std::nullopt, game::Survey(turn.view),
                                              turn.view, turn.plan.random);
}

void update_errand(Turn& turn, Node& node) {
  if (node.actors.empty()) return start(turn, node);
  int busy = 0;
  int mark = 0;
  for (const auto id : node.actors) {
    const Unit* unit = turn.view.find(id);
    if (unit == nullptr || unit->idle()) continue;
    ++busy;
    mark += unit->tile.x + 3 * unit->tile.y;
  }
  const Verb verb = node.action().verb;
  if (busy == 0 || verb == Verb::patrol || verb == Verb::hold)
    return finish(turn, node, Status::done);
  if (verb == Verb::repair) {
    for (const Unit* unit :
         behaviors::UnitClass(turn.view.rules(), behaviors::word(node.action().subject))
             .own(turn.view))
      mark += unit->hit_points;
  }
  turn.set_status(node, Status::running);
  if (node.watch.stalled(mark, turn.now(), turn.config().patience))
    fail(turn, node, {FailureKind::stalled, "the group is stuck"});
}

}  // namespace jalad::planexec
