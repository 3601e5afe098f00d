#include "planexec/queues.h"

#include <algorithm>
#include <cmath>

#include "adaptation/prerequisites.h"
#include "behaviors/sensors.h"
#include "game/spatial.h"
#include "planexec/lookahead/posing.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {

namespace {

using game::Resource;
using game::Unit;

/// A worker that has gathered more than this brings it in before it changes its work.
constexpr int small_load = 10;
/// Of one product. What costs nothing that can still be gathered is never enough.
constexpr int most_foreseen = 255;

bool gathering_is_free(const Turn& turn) {
  return !turn.seen_to({"gatherers", {"gold"}}, 0) && !turn.seen_to({"gatherers", {"wood"}}, 0);
}

/// The share of the workers that should cut wood, if the queue lacks anything. It looks as far
/// ahead as they can gather while a load of wood is cut.
std::optional<double> share_for_wood(const Turn& turn, const Node& queue, int workers) {
  const auto& view = turn.view;
  const double gold_time = lookahead::gathering_time(view, Resource::gold).value_or(0);
  const double wood_time = lookahead::gathering_time(view, Resource::wood).value_or(0);
  game::Resources wants;
  double gold = 0;
  double wood = 0;
  const auto enough_with = [&](const game::Resources& cost) {
    wants += cost;
    gold = std::max(0, std::max(wants.gold, turn.plan.wants.gold) - view.me().stock.gold) *
           gold_time / 100;
    wood = std::max(0, std::max(wants.wood, turn.plan.wants.wood) - view.me().stock.wood) *
           wood_time / 100;
    return gold + wood > (workers - 1) * wood_time * 2;
  };
  for (const auto& entry : turn.plan.jobs) {
    if (entry.job.unpaid()) wants += view.rules()[entry.job.product].cost;
  }

  std::map<game::TypeId, int> listed;
  bool enough = enough_with({});
  for (const int id : queue.children) {
    const Node& step = turn.node(id);
    if (ended(step.status) || !makes_something(turn, step)) continue;
    const auto product = product_of(turn, step);
    for (const int left = std::min(left_to_order(turn, step), most_foreseen);
         !enough && listed[product] < left; ++listed[product])
      enough = enough_with(view.rules()[product].cost);
  }
  return gold + wood > 0 ? std::optional(wood / (gold + wood)) : std::nullopt;
}

}  // namespace

bool under_way(const Turn& turn, const Node& step) {
  if (ended(step.status) || step.settled) return true;
  if (!step.started) return false;
  if (makes_something(turn, step)) return left_to_order(turn, step) == 0;
  if (step.kind == NodeKind::order)
    return step.acted || step.action().verb == behaviors::Verb::harvest;
  if (step.kind == NodeKind::repeat) return step.acted;
  return step.status == Status::running &&
         std::all_of(step.children.begin(), step.children.end(),
                     [&](int id) { return under_way(turn, turn.node(id)); });
}

bool awaits_prerequisite(const Turn& turn, const Node& step) {
  if (!makes_something(turn, step) || left_to_order(turn, step) == 0) return false;
  const auto needs = adaptation::prerequisites(product_of(turn, step), turn.view);
  return !needs.empty() &&
         std::all_of(needs.begin(), needs.end(), [&](const behaviors::Call& need) {
           return coming(turn, turn.view.require(behaviors::word(need.arguments[1]))) > 0;
         });
}

bool supplied_by_queue(const Turn& turn, const Node& order) {
  return turn.node(order.parent).kind == NodeKind::queue && gathering_is_free(turn);
}

void serve_queues(Turn& turn) {
  const auto first = std::find_if(turn.queues.begin(), turn.queues.end(), [&](int id) {
    return turn.plan.nodes.contains(id) && !ended(turn.node(id).status);
  });
  if (first == turn.queues.end() || !gathering_is_free(turn)) return;
  const auto& view = turn.view;
  const auto idle = idle_workers(turn);
  int cutters = behaviors::gatherers(view, Resource::wood);
  const int workers =
      cutters + behaviors::gatherers(view, Resource::gold) + static_cast<int>(idle.size());
  Node& queue = turn.node(*first);
  const auto share = workers > 0 ? share_for_wood(turn, queue, workers) : std::nullopt;
  if (!share) return;
  // While both are lacking, somebody is on each. A lone worker sees to the wood first.
  const int wanted =
      std::max(*share > 0 ? 1 : 0, std::min(static_cast<int>(std::lround(*share * workers)),
                                            *share < 1 ? workers - 1 : workers));

  const auto send = [&](const Unit& worker, Resource resource) {
    auto order = game::harvest_order(view, worker, resource);
    if (order) send_worker(turn, queue, std::move(*order));
    return order.has_value();
  };
  for (const Unit* worker : idle) {
    if (cutters < wanted && send(*worker, Resource::wood)) {
      ++cutters;
    } else {
      send(*worker, Resource::gold);
    }
  }
  if (cutters == wanted) return;
  const auto [from, to] = cutters < wanted ? std::pair(Resource::gold, Resource::wood)
                                           : std::pair(Resource::wood, Resource::gold);
  for (const Unit* worker : free_gatherers(turn, from)) {
    if (worker->amount > small_load) continue;
    send(*worker, to);
    return;
  }
}

}  // namespace jalad::planexec
