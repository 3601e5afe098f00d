#include "behaviors/sensors.h"
#include "game/spatial.h"
#include "planexec/reflexes/acts.h"

namespace jalad::reflexes {
namespace {

using game::Resource;
using game::Unit;

/// The plan has this long to find an idle worker a task.
constexpr game::Cycle plans_turn{45};
constexpr int most_sent = 3;
constexpr int damaged_percent = 60;
constexpr int workers_per_repairer = 6;
constexpr int farthest_repair = 20;
constexpr int least_stock = 100;
constexpr game::Cycle repair_loan{75};

}  // namespace

bool Chores::work(Moment& now, std::optional<Resource> wanted) {
  const auto& view = now.view;
  auto before = std::exchange(idle_since, {});
  int sent = 0;
  for (const Unit* worker : now.workers()) {
    if (!worker->idle() || !now.free(*worker)) continue;
    auto& since = idle_since[worker->id] = before.try_emplace(worker->id, view.now()).first->second;
    if (view.now() - since < plans_turn || sent == most_sent) continue;
    since = view.now();
    const bool short_of_wood =
        wanted ? wanted == Resource::wood : view.me().stock.wood < view.me().stock.gold / 2;
    auto order =
        game::harvest_order(view, *worker, short_of_wood ? Resource::wood : Resource::gold);
    if (!order)
      order = game::harvest_order(view, *worker, short_of_wood ? Resource::gold : Resource::wood);
    if (!order) break;
    now.order(std::move(*order));
    ++sent;
  }
  return sent > 0;
}

bool Chores::repair(Moment& now) {
  const auto& view = now.view;
  const bool affordable = std::min(view.me().stock.gold, view.me().stock.wood) >= least_stock;
  std::erase_if(repairing, [&](const auto& entry) {
    const Unit* worker = view.find(entry.first);
    const Unit* building = view.find(entry.second);
    return worker == nullptr || building == nullptr || worker->idle() || !affordable ||
           building->hit_points >= view.type(*building).hit_points ||
           !now.loans.contains(worker->id);
  });
  for (const auto& entry : repairing) now.borrow(*view.find(entry.first), repair_loan);

  const auto workers = now.workers();
  if (!affordable || std::ssize(repairing) >= std::ssize(workers) / workers_per_repairer)
    return !repairing.empty();
  for (const Unit* building : view.own()) {
    const auto& type = view.type(*building);
    if (!type.is_building() || !building->complete() || type.repair_points == 0 ||
        100 * building->hit_points >= damaged_percent * type.hit_points ||
        std::any_of(repairing.begin(), repairing.end(),
                    [&](const auto& entry) { return entry.second == building->id; }) ||
        !behaviors::dangers_to(view, *building).empty())
      continue;
    const auto away = [&](const Unit& worker) { return steps(worker.tile, building->tile); };
    const Unit* worker = game::least(
        game::only(workers,
                   [&](const Unit& one) { return away(one) <= farthest_repair && now.free(one); }),
        away);
    if (worker == nullptr) continue;
    now.borrow(*worker, repair_loan);
    now.order({.kind = game::OrderKind::repair,
               .actors = {worker->id},
               .tile = building->tile,
               .target = building->id});
    repairing[worker->id] = building->id;
    break;
  }
  return !repairing.empty();
}

}  // namespace jalad::reflexes
