#include "planexec/orders/jams.h"

#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Unit;

constexpr game::Cycle look_period{150};
/// A worker is in a jam once it has been seen in one place, with one load, so many more times.
constexpr int looks_in_a_jam = 3;

const Unit* obstacle_beside(const game::View& view, const Unit& worker) {
  for (const auto& other : view.units()) {
    const auto& type = view.type(other);
    if (other.owner != worker.owner && steps(other.tile, worker.tile) == 1 && !type.is_building() &&
        !type.is_soldier() && view.type(worker).can_hit(type))
      return &other;
  }
  return nullptr;
}

}  // namespace

void clear_jams(Turn& turn) {
  const auto& view = turn.view;
  if (turn.now() % look_period >= game::beat) return;
  const auto before = std::exchange(turn.plan.workforce.standing, {});
  for (const Unit* worker : free_workers(turn, [&](const Unit& unit) { return !unit.idle(); })) {
    // One that is at its tree, or waits for its turn there, is not on its way.
    if (!view.gathering(*worker) || !worker->target || steps(*worker->target, worker->tile) <= 1)
      continue;
    const auto last = before.find(worker->id);
    const bool same = last != before.end() && last->second.tile == worker->tile &&
                      last->second.load == worker->amount;
    const int looks = same ? last->second.looks + 1 : 0;
    if (looks < looks_in_a_jam) {
      turn.plan.workforce.standing[worker->id] = {worker->tile, worker->amount, looks};
    } else if (const Unit* obstacle = obstacle_beside(view, *worker)) {
      send_worker(
          turn, turn.node(Plan::root),
          {.kind = game::OrderKind::attack, .actors = {worker->id}, .target = obstacle->id});
    } else if (worker->amount == 0) {
      send_worker(turn, turn.node(Plan::root),
                  {.kind = game::OrderKind::move, .actors = {worker->id}, .tile = view.home()});
    }
  }
}

}  // namespace jalad::planexec
