#include "learning/inference.h"

#include <map>

#include "game/view.h"

namespace jalad::learning {
namespace {

using namespace std::chrono_literals;
using game::Activity;
using game::Order;
using game::OrderKind;
using game::Tile;
using game::Unit;
using game::UnitId;
using game::View;

/// A builder's walk is followed back this far. Before that it may only have been stuck.
constexpr game::Cycle longest_walk = 14s;
/// In tiles: a destination this near to an enemy is an attack on it.
constexpr int attack_reach = 4;
/// In tiles: a soldier's destination that shifts by less is still the same order.
constexpr int same_errand = 10;

class Watcher {
 public:
  Watcher(traces::Trace& trace, const game::Rules& rules) : trace_(trace), rules_(rules) {}

  int watch() {
    for (frame_ = 1; frame_ < trace_.frames.size(); ++frame_) {
      const View before(trace_.frames[frame_ - 1].state, rules_, trace_.header.slot());
      const View now(trace_.frames[frame_].state, rules_, trace_.header.slot());
      note_products(before, now);
      note_work_begun(before, now);
      note_harvesting(before, now);
      note_marches(before, now);
    }
    return count_;
  }

 private:
  void add(std::size_t frame, Order order) {
    trace_.frames[frame].events.emplace_back(
        traces::OrderGiven{trace_.header.slot(), {std::move(order), "inferred"}});
    ++count_;
  }

  static bool working(const Unit& unit) { return unit.activity >= Activity::training; }
  static bool same_work(const Unit* before, const Unit* now) {
    return before != nullptr && now != nullptr && before->activity == now->activity &&
           before->progress <= now->progress;
  }

  void note_work_begun(const View& before, const View& now) {
    for (const Unit* unit : now.own()) {
      const Unit* was = before.find(unit->id);
      if (working(*unit) && !same_work(was, unit))
        begun_[unit->id] = was != nullptr && was->complete() ? frame_ - 1 : frame_;
    }
  }

  /// Credits a product to the nearest of the producers that have just finished something.
  void credit(game::TypeId product, Tile place, game::Units& finished, const View& view) {
    const Unit* maker = game::least(
        game::only(
            finished,
            [&](const Unit& unit) { return game::contains(rules_.makers(product), unit.type); }),
        [&](const Unit& unit) { return distance(view.box(unit), {place}); });
    if (maker == nullptr || !begun_.contains(maker->id)) return;
    add(begun_[maker->id],
        {.kind = rules_[product].made_with.value(), .actors = {maker->id}, .product = product});
    std::erase(finished, maker);
  }

  void note_products(const View& before, const View& now) {
    const auto finished_with = [&](Activity activity) {
      return game::only(before.own(), [&](const Unit& unit) {
        return unit.activity == activity && !same_work(&unit, now.find(unit.id));
      });
    };
    auto trainers = finished_with(Activity::training);
    auto upgraders = finished_with(Activity::upgrading);
    auto researchers = finished_with(Activity::researching);
    for (const Unit* unit : now.own()) {
      const Unit* was = before.find(unit->id);
      if (was == nullptr && now.type(*unit).made_with == OrderKind::build) {
        note_building(*unit, before, now);
      } else if (was == nullptr || was->type != unit->type) {
        credit(unit->type, unit->tile, was == nullptr ? trainers : upgraders, before);
      }
    }
    for (const auto upgrade : now.me().researched) {
      if (before.count(upgrade) == 0) credit(upgrade, now.home(), researchers, before);
    }
  }

  void note_building(const Unit& building, const View& before, const View& now) {
    const auto able = game::only(before.own(), [&](const Unit& unit) {
      return game::contains(rules_.makers(building.type), unit.type);
    });
    const Unit* builder = game::least(able, [&](const Unit& unit) {
      const Unit* later = now.find(unit.id);
      return std::tuple(later == nullptr || !now.box(building).contains(later->tile),
                        unit.target != building.tile, steps(unit.tile, building.tile));
    });
    if (builder == nullptr || building.complete()) return;
    auto frame = frame_ - 1;
    while (frame > 0 && now.now() - trace_.frames[frame].state.cycle < longest_walk &&
           trace_.frames[frame].state.find(builder->id)->target == building.tile &&
           trace_.frames[frame - 1].state.find(builder->id) != nullptr)
      --frame;
    add(frame, {.kind = OrderKind::build,
                .actors = {builder->id},
                .tile = building.tile,
                .product = building.type});
    tasks_.erase(builder->id);
  }

  void note_harvesting(const View& before, const View& now) {
    for (const Unit* worker : now.own()) {
      if (!now.type(*worker).is_worker()) continue;
      if (worker->idle()) tasks_.erase(worker->id);
      if (!worker->target) continue;
      const auto mines =
          game::only(now.mines(), [&](const Unit& mine) { return mine.tile == worker->target; });
      if (mines.empty() && now.terrain()[*worker->target] != game::Ground::forest) continue;
      const auto resource = mines.empty() ? game::Resource::wood : game::Resource::gold;
      if (std::exchange(tasks_[worker->id], resource) == resource) continue;
      Order order{.kind = OrderKind::harvest, .actors = {worker->id}};
      if (mines.empty()) {
        order.tile = worker->target;
      } else {
        order.target = mines[0]->id;
      }
      add(before.find(worker->id) != nullptr ? frame_ - 1 : frame_, std::move(order));
    }
  }

  void note_marches(const View& before, const View& now) {
    std::vector<Order> orders;
    for (const Unit* soldier : now.own()) {
      if (!now.type(*soldier).is_soldier() || before.find(soldier->id) == nullptr) continue;
      if (soldier->idle()) errands_.erase(soldier->id);
      if (!soldier->target) continue;
      const Tile goal = *soldier->target;
      const bool hostile = game::count_if(now.enemies(), [&](const Unit& enemy) {
                             return distance(now.box(enemy), {goal}) <= attack_reach;
                           }) > 0;
      const auto kind = hostile ? OrderKind::attack : OrderKind::move;
      const auto& [last_kind, last_goal] =
          errands_.try_emplace(soldier->id, OrderKind::move, soldier->tile).first->second;
      if (steps(goal, last_goal) < same_errand && (!hostile || last_kind == kind)) continue;
      errands_[soldier->id] = {kind, goal};
      const auto group = std::find_if(orders.begin(), orders.end(), [&](const Order& order) {
        return order.kind == kind && steps(*order.tile, goal) < same_errand;
      });
      (group != orders.end() ? *group : orders.emplace_back(Order{.kind = kind, .tile = goal}))
          .actors.push_back(soldier->id);
    }
    for (auto& order : orders) add(frame_ - 1, std::move(order));
  }

  traces::Trace& trace_;
  const game::Rules& rules_;
  std::size_t frame_ = 0;
  int count_ = 0;
  std::map<UnitId, std::size_t> begun_;  // The frame before each producer's present work.
  std::map<UnitId, std::optional<game::Resource>> tasks_;
  std::map<UnitId, std::pair<OrderKind, Tile>> errands_;
};

}  // namespace

int infer_orders(traces::Trace& trace, const game::Rules& rules) {
  trace.header.add_note("The orders are inferred from the states.");
  return Watcher(trace, rules).watch();
}

void infer_missing_orders(traces::Trace& trace, const game::Rules& rules) {
  bool ordered = false;
  traces::for_each_order(trace,
                         [&](const auto& /*frame*/, const auto& /*given*/) { ordered = true; });
  if (!ordered) infer_orders(trace, rules);
}

}  // namespace jalad::learning
