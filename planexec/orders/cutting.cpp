#include "planexec/orders/cutting.h"

#include "planexec/expansion.h"
#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Resource;
using game::Unit;

void hire_cutters(Turn& turn, Node& node) {
  std::erase_if(node.actors, [&](game::UnitId id) { return turn.view.find(id) == nullptr; });
  const auto& group = node.action().group;
  const int wanted =
      std::min(group.empty() ? 1 : std::get<int>(group[0].count),
               (game::count_if(turn.view.own(),
                               [&](const Unit& unit) { return turn.view.type(unit).is_worker(); }) +
                1) /
                   2);
  if (std::ssize(node.actors) >= wanted) return;
  auto like = node.action();
  like.taken_from = Resource::wood;
  const auto workers = free_workers(turn, [](const Unit& /*any*/) { return true; });
  for (const Unit* worker : turn.knowledge.adapter->choose_actors(
           like, workers, wanted - static_cast<int>(node.actors.size()), *node.tree, turn.view)) {
    node.actors.push_back(worker->id);
    turn.plan.claims.take(worker->id, node.id);
  }
}

}  // namespace

void update_cut(Turn& turn, Node& node) {
  const auto& view = turn.view;
  if (game::enemy_reachable(view)) return finish(turn, node, Status::done);
  if (!node.tree || view.terrain()[*node.tree] != game::Ground::forest) {
    const auto trees = game::trees_in_the_way(view);
    if (trees.empty()) return fail(turn, node, {FailureKind::no_way, "no way can be cut"});
    node.tree = trees[0];
  }
  if (node.status == Status::issued) turn.set_status(node, Status::running);
  hire_cutters(turn, node);
  int loads = 0;
  for (const auto id : node.actors) {
    const Unit& worker = *view.find(id);
    loads += worker.amount;
    const bool delivering =
        worker.amount > 0 && !worker.idle() &&
        !(worker.target && view.terrain()[*worker.target] == game::Ground::forest) &&
        worker.cargo == Resource::wood;
    if (delivering || worker.target == node.tree || view.inside(worker) || !rested(turn, worker))
      continue;
    send_worker(turn, node, {.kind = game::OrderKind::harvest, .actors = {id}, .tile = node.tree});
  }
  if (node.watch.stalled(loads, turn.now(), turn.config().patience))
    fail(turn, node, {FailureKind::stalled, "no tree is being cut"});
}

}  // namespace jalad::planexec
