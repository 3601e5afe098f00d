#include "planexec/orders/jams.h"

#include "game/spatial.h"
#include "planexec/orders/gathering.h"

namespace jalad::planexec {
namespace {

using game::Unit;

constexpr game::Cycle look_period{150};
/// A worker is in a jam once it has been seen in one place, with one load, so many more times.
constexpr int looks_in_a_jam = 3;
/// A soldier within so many tiles of a jam is in it.
constexpr int jam_radius = 3;
/// In steps: how far a worker backs off to let soldiers by. It then stays there for a while.
constexpr int nearest_lay_by = 4;
constexpr int farthest_lay_by = 24;
constexpr game::Cycle giving_way{750};

const Unit* obstacle_beside(const game::View& view, const Unit& worker) {
  for (const auto& other : view.units()) {
    const auto& type = view.type(other);
    if ((other.owner == game::neutral_slot || view.me().fights(other.owner)) &&
        other.known == game::Known::seen && steps(other.tile, worker.tile) == 1 &&
        !type.is_building() && !type.is_soldier() && view.type(worker).can_hit(type))
      return &other;
  }
  return nullptr;
}

/// The nearest open ground that a worker can back off to, if soldiers are stuck beside it.
std::optional<game::Tile> lay_by(const game::View& view, const Unit& worker) {
  const auto soldiers = game::only(view.own(), [&](const Unit& unit) {
    return view.type(unit).is_soldier() && view.type(unit).walks() &&
           steps(unit.tile, worker.tile) <= jam_radius;
  });
  if (soldiers.empty()) return std::nullopt;
  auto free = game::passable_set(view);
  for (const Unit* soldier : soldiers) free.set(soldier->tile, false);
  std::optional<game::Tile> found;
  for (game::Wave wave(free, {{worker.tile}});
       !found && wave.spread() && wave.steps() <= farthest_lay_by;) {
    if (wave.steps() < nearest_lay_by) continue;
    wave.for_each_reached(free.whole(), [&](game::Tile tile) {
      int room = 0;
      const auto around = game::Box{tile}.grown(1);
      free.for_each_in(around, [&](game::Tile /*open*/) { ++room; });
      if (room == around.size * around.size) found = tile;
    });
  }
  return found;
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
    } else if (const auto tile = lay_by(view, *worker)) {
      send_worker(turn, turn.node(Plan::root),
                  {.kind = game::OrderKind::move, .actors = {worker->id}, .tile = tile});
      turn.plan.last_sent[worker->id] = turn.now() + giving_way;
    } else if (worker->amount == 0) {
      send_worker(turn, turn.node(Plan::root),
                  {.kind = game::OrderKind::move, .actors = {worker->id}, .tile = view.home()});
    }
  }
}

}  // namespace jalad::planexec
