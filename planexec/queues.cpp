#include "planexec/queues.h"

#include <algorithm>

#include "adaptation/prerequisites.h"
#include "planexec/lookahead/posing.h"
#include "planexec/orders/gathering.h"
#include "planexec/orders/production.h"

namespace jalad::planexec {

namespace {

using game::Resource;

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

Node* leading_queue(const Turn& turn) {
  const auto first = std::find_if(turn.queues.begin(), turn.queues.end(), [&](int id) {
    return turn.plan.nodes.contains(id) && !ended(turn.node(id).status);
  });
  return first != turn.queues.end() && gathering_is_free(turn) ? &turn.node(*first) : nullptr;
}

std::optional<double> queue_share(const Turn& turn, int workers) {
  const Node* queue = leading_queue(turn);
  return queue != nullptr ? share_for_wood(turn, *queue, workers) : std::nullopt;
}

void serve_queues(Turn& turn) {
  Node* queue = leading_queue(turn);
  if (queue != nullptr) staff(turn, [&](Resource /*any*/) { return queue; });
}

}  // namespace jalad::planexec
