#include "planexec/orders/gathering.h"

#include "behaviors/print.h"
#include "planexec/expansion.h"
#include "planexec/orders/hauling.h"
#include "planexec/orders/settling.h"
#include "planexec/orders/workforce.h"
#include "planexec/queues.h"
#include "support/fields.h"

namespace jalad::planexec {
namespace {

using behaviors::gatherers;
using game::Resource;
using game::Unit;

/// A worker that has gathered more than this brings it in before it changes its work.
constexpr int small_load = 10;
/// One that has been sent to cut is left at it this long. The shares waver faster than a tree
/// falls.
constexpr game::Cycle least_cutting{900};

bool has_depot(const game::View& view, Resource resource) {
  return game::count_if(view.depots(), [&](const Unit& depot) {
           return (depot.complete() || resource == Resource::wood) &&
                  game::contains(view.type(depot).stores, resource);
         }) > 0;
}

void send_to_gather(Turn& turn, Node& node, const Unit& worker, Resource resource) {
  if (auto order = game::harvest_order(turn.view, worker, resource)) {
    send_worker(turn, node, std::move(*order));
  } else if (turn.view.terrain().region(worker.tile) !=
                 turn.view.terrain().region(turn.view.home()) ||
             has_colony(turn.view)) {
    // Its island lacks the one, and the workforce reckons with all of them together.
    const auto other = resource == Resource::gold ? Resource::wood : Resource::gold;
    turn.plan.last_sent[worker.id] = turn.now() + turn.config().transfer_pause;
    if (auto instead = worker.idle() ? game::harvest_order(turn.view, worker, other) : std::nullopt)
      send_worker(turn, node, std::move(*instead));
  } else if (gatherers(turn.view, resource) == 0) {
    turn.plan.workforce.exhausted.insert(resource);
  } else {
    // There is no room for more, as when every tree within reach has its cutter.
    turn.plan.workforce.wanted[resource] = 0;
  }
}

bool can_change_work(const Turn& turn, const Unit& worker, Resource from) {
  const auto sent = turn.plan.last_sent.find(worker.id);
  return worker.amount <= small_load &&
         (from != Resource::wood || sent == turn.plan.last_sent.end() ||
          turn.now() - sent->second >= least_cutting);
}

/// Serves the orders to harvest that have queued up, for as long as they want workers.
void serve_line(Turn& turn) {
  const auto line = std::exchange(turn.gathering, {});
  if (line.empty()) return;
  staff(turn, [&](Resource resource) -> Node* {
    for (const int id : line) {
      if (!turn.plan.nodes.contains(id)) continue;
      Node& node = turn.node(id);
      if (!ended(node.status) && resource_of(node) == resource &&
          staff_of(turn, resource) < *node.wanted)
        return &node;
    }
    return nullptr;
  });
}

}  // namespace

Resource resource_of(const Node& order) {
  return support::parse_named<Resource>(behaviors::word(order.action().subject));
}

bool rested(const Turn& turn, const Unit& worker) {
  const auto sent = turn.plan.last_sent.find(worker.id);
  return sent == turn.plan.last_sent.end() ||
         turn.now() - sent->second >= turn.config().order_pause;
}

game::Units free_workers(const Turn& turn, const std::function<bool(const Unit&)>& test) {
  return game::only(turn.view.own(), [&](const Unit& unit) {
    return turn.view.type(unit).is_worker() && test(unit) && rested(turn, unit) &&
           turn.available(unit);
  });
}

game::Units idle_workers(const Turn& turn) {
  return free_workers(turn, [](const Unit& unit) { return unit.idle(); });
}

void send_worker(Turn& turn, Node& node, game::Order order) {
  turn.plan.last_sent[order.actors[0]] = turn.now();
  turn.issue(node, std::move(order));
}

game::Units free_gatherers(const Turn& turn, Resource resource) {
  return free_workers(turn,
                      [&](const Unit& unit) { return turn.view.gathering(unit) == resource; });
}

bool harvest_done(const Turn& turn, const Node& node) {
  return node.wanted && gatherers(turn.view, resource_of(node)) >= *node.wanted;
}

void update_harvest(Turn& turn, Node& node) {
  const auto resource = resource_of(node);
  const int present = gatherers(turn.view, resource);
  if (!node.wanted)
    node.wanted = node.action().up_to ? std::get<int>(*node.action().up_to) : present + 1;
  if (present >= *node.wanted) return finish(turn, node, Status::done);
  turn.set_status(node, node.acted && present > 0 ? Status::running : Status::waiting);
  if (resource == Resource::oil) return update_hauling(turn, node);

  std::vector<behaviors::Call> needs;
  if (!has_depot(turn.view, resource)) needs.push_back(behaviors::have_goal(1, "hall"));
  if (const auto failed = pursue(turn, node, needs))
    return fail(turn, node, {FailureKind::need_failed, "it needs " + to_text(*failed)});
  if (!needs.empty()) return;
  if (turn.plan.workforce.exhausted.contains(resource))
    return fail(turn, node, {FailureKind::no_resource, "there is none within reach"});
  if (node.watch.stalled(static_cast<int>(turn.view.own().size()), turn.now(),
                         turn.config().patience)) {
    node.watch = {};
    const auto& wanted = turn.plan.workforce.wanted;
    if (wanted.gold + wanted.wood < *node.wanted || !fills_a_share(turn, node))
      return fail(turn, node, {FailureKind::no_workers, "no more workers come"});
  }
  turn.gathering.push_back(node.id);
}

std::optional<Resource> transfer_source(const Turn& turn, Resource short_of) {
  if (short_of == Resource::oil) return std::nullopt;
  const auto& wanted = turn.plan.workforce.wanted;
  const Resource other = short_of == Resource::gold ? Resource::wood : Resource::gold;
  const int gap = std::min(wanted[short_of] - staff_of(turn, short_of),
                           gatherers(turn.view, other) - wanted[other]);
  if (gap <= 0) return std::nullopt;
  // A queue knows what is coming. Other shares waver, and one worker is not worth the walk.
  if (leading_queue(turn) != nullptr) return other;
  const bool lacking = turn.view.me().stock[short_of] < turn.plan.wants[short_of];
  return (gap > 1 || lacking || gatherers(turn.view, short_of) == 0) &&
                 turn.now() - turn.plan.last_transfer >= turn.config().transfer_pause / gap
             ? std::optional(other)
             : std::nullopt;
}

void staff(Turn& turn, const std::function<Node*(Resource)>& employer) {
  for (const Unit* worker : idle_workers(turn)) {
    // A part of a load of wood would be lost at a mine.
    const bool half_done = worker->cargo == Resource::wood && worker->amount > small_load &&
                           employer(Resource::wood) != nullptr;
    const auto resource = half_done ? Resource::wood : most_understaffed(turn);
    Node* node = resource ? employer(*resource) : nullptr;
    if (node == nullptr) break;
    send_to_gather(turn, *node, *worker, *resource);
  }
  for (const auto resource : land_resources) {
    const auto source = transfer_source(turn, resource);
    Node* node = source ? employer(resource) : nullptr;
    if (node == nullptr) continue;
    const auto unladen = game::only(free_gatherers(turn, *source), [&](const Unit& worker) {
      return can_change_work(turn, worker, *source);
    });
    for (const Unit* worker : turn.knowledge.adapter->choose_actors(
             node->kind == NodeKind::order ? node->action() : behaviors::Action(), unladen, 1,
             turn.view.home(), turn.view)) {
      turn.plan.last_transfer = turn.now();
      send_to_gather(turn, *node, *worker, resource);
    }
  }
}

void serve_gathering(Turn& turn) {
  review_workforce(turn);
  serve_line(turn);
}

void seek_a_mine(Turn& turn) {
  const auto hall = hall_for_a_new_mine(turn);
  pursue_at_root(turn, "hall", hall ? std::vector{*hall} : std::vector<behaviors::Call>());
}

void employ_the_rest(Turn& turn) {
  pursue_at_root(turn, "gather", work_for_the_idle(turn));
  serve_line(turn);
  send_tankers(turn, turn.node(Plan::root));
}

std::vector<behaviors::Call> work_for_the_idle(const Turn& turn) {
  const auto resource = most_understaffed(turn);
  if (!resource || !has_depot(turn.view, *resource)) return {};
  const int present = staff_of(turn, *resource);
  const int idle = static_cast<int>(idle_workers(turn).size());
  if (idle == 0 && !transfer_source(turn, *resource)) return {};
  return {behaviors::gather_goal(*resource,
                                 std::max(present + 1, turn.plan.workforce.wanted[*resource]))};
}

}  // namespace jalad::planexec
