#include "planexec/agent/lookout.h"

#include <fmt/format.h>

#include "behaviors/sensors.h"
#include "game/landmarks.h"
#include "planexec/agent/conjecture.h"

namespace jalad::agent {

namespace {

/// A plan that has bought nothing for this long, with this much gold at hand, is finished.
constexpr game::Cycle idle_time{900};
constexpr int idle_gold = 5000;

bool is_unusual(const std::string& role, const Lookout::Outlines& plans) {
  const auto making = std::count_if(plans.begin(), plans.end(), [&](const auto& entry) {
    return entry.second.makes.contains(role);
  });
  return 2 * making <= std::ssize(plans);
}

}  // namespace

using traces::Occasion;

void Lookout::report(Occasion occasion, std::string cause) {
  // Work is kept back for a plan that has stopped or is finished, so these come first.
  const auto weight = [](Occasion one) {
    return one == Occasion::stalled_plan ? 2 : one == Occasion::finished_plan ? 1 : 0;
  };
  if (!change_ || weight(occasion) > weight(change_->occasion))
    change_ = {occasion, std::move(cause)};
}

void Lookout::watch(const game::View& view, const planexec::Plan& plan, const Outlines& plans) {
  if (plan.nodes.empty()) report(Occasion::opening, "the game begins");
  watch_the_enemy(view, plans);
  watch_the_purse(view, plan);
  watch_the_mines(view);
  if (since_) return;
  since_ = view.now();
  stock_ = view.me().stock;
  gifts_ = {};
}

void Lookout::watch_the_enemy(const game::View& view, const Outlines& plans) {
  const auto& rules = view.rules();
  for (const auto* unit : view.enemies()) {
    if (unit->known == game::Known::presumed) continue;
    const auto& type = view.type(*unit);
    const bool new_kind = kinds_.insert(unit->type).second;
    if (unit->id > newest_ || (new_kind && type.made_with == game::OrderKind::upgrade))
      stock_ -= type.cost;
    if (new_kind && since_ && !type.is_worker() &&
        (type.supply == 0 || type.made_with == game::OrderKind::upgrade) &&
        is_unusual(rules.role_of(unit->type), plans))
      report(Occasion::new_enemy,
             fmt::format("the enemy has its first {}", rules.role_of(unit->type)));
    if (!type.is_worker() || !unit->cargo) continue;
    const int carried = std::exchange(loads_[unit->id], unit->amount);
    if (unit->amount == 0) stock_[*unit->cargo] += carried;
  }
  if (view.enemies().empty()) return;
  newest_ = std::max(newest_, view.units().back().id);
  for (const auto upgrade : view.player(view.enemies()[0]->owner).researched) {
    if (kinds_.insert(upgrade).second) stock_ -= rules[upgrade].cost;
  }
  for (const auto resource : game::all_resources) {
    gifts_[resource] += std::max(0, -stock_[resource]);
    stock_[resource] = std::max(0, stock_[resource]);
  }
}

void Lookout::watch_the_purse(const game::View& view, const planexec::Plan& plan) {
  if (!plan.jobs.empty() || plan.wants != game::Resources()) buying_ = view.now();
  if (!buying_ || view.now() - *buying_ < idle_time || view.me().stock.gold < idle_gold) return;
  buying_.reset();
  report(Occasion::finished_plan, "the plan has nothing left to buy");
}

void Lookout::watch_the_mines(const game::View& view) {
  for (const auto id : mines_) {
    if (view.find(id) == nullptr) report(Occasion::spent_mine, "a mine of ours is spent");
  }
  mines_ = game::ids(behaviors::own_mines(view));
}

void Lookout::note(std::span<const traces::Event> events) {
  for (const auto& event : events) {
    const auto* change = std::get_if<traces::StatusChanged>(&event);
    if (change == nullptr) continue;
    if (change->failure == game::FailureKind::squad_destroyed)
      report(Occasion::lost_wave, "a wave of attack was lost");
    if (change->node == planexec::Plan::root && change->status == traces::Status::open)
      report(Occasion::stalled_plan, "the plan has come to an end");
    // The root is also open for a moment whenever it takes a plan.
    if (change->node == planexec::Plan::root && change->status == traces::Status::running &&
        change_ && change_->occasion == Occasion::stalled_plan)
      clear();
  }
}

game::Position Lookout::position(const game::View& view, const planexec::Plan& plan) const {
  const auto aim = plan.campaign.aim.value_or(enemy_home(view));
  const int enemy = game::least(enemy_bases(view), [&](const game::Unit& seat) {
                      return steps(seat.tile, aim);
                    })->owner;
  // The accounts cannot be kept of an enemy that is out of sight, or is one of several.
  const bool accounted = view.fog() == nullptr && view.players().size() == 2;
  game::Position position{{view.now(), view.terrain().with({}), {view.me(), view.player(enemy)}},
                          {view.me().slot, enemy}};
  position.state.players[1].stock = accounted ? stock_ : view.me().stock;
  // Critters only wander, and would make each seed's opening another.
  for (const auto& unit : view.units()) {
    if (unit.owner == game::neutral_slot ? view.type(unit).is_building()
                                         : game::contains(position.slots, unit.owner))
      position.state.units.push_back(unit);
  }
  for (const auto& entry : plan.jobs) position.jobs.push_back(entry.job);
  if (view.fog() != nullptr) fill_in_the_unseen(position.state, view, enemy);
  if (!accounted) return position;
  const long elapsed = (view.now() - since_.value()).count();
  const game::Cycle minute = std::chrono::minutes(1);
  for (const auto resource : game::all_resources) {
    position.gifts[resource] = static_cast<int>(long{gifts_[resource]} * minute.count() /
                                                std::max<long>(elapsed, minute.count()));
  }
  return position;
}

}  // namespace jalad::agent
