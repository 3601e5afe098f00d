#include "stratagus_bridge/reenactment.h"

#include "stratagus_bridge/log_entries.h"

namespace jalad::stratagus_bridge {
namespace {

using namespace std::chrono_literals;
using game::Box;
using game::OrderKind;
using game::Tile;
using game::Unit;

/// An order lapses when it has been first in its unit's line for this long.
constexpr game::Cycle order_patience = 90s;
/// A purchase whose own unit has not come by then goes to another of that type.
constexpr game::Cycle borrow_after = 20s;
/// The units that get orders this soon after a load were there when the game was saved. Until they
/// are, the log's time stands still, as that much must have passed between an order and the save.
constexpr game::Cycle fresh_from_a_load = 10s;
/// Of one unit for one product. Any more are taken for clicks that came to nothing.
constexpr int most_waiting_repeats = 3;
constexpr game::Cycle quick_clicks = 3s;
constexpr int most_attempts = 3;
/// In tiles, for a building whose logged site is not free.
constexpr int farthest_shift = 8;

bool can_be_ordered(const wargus_files::LogEntry& entry, const game::Rules& rules,
                    std::size_t spells) {
  const auto kind = kind_of(entry.action);
  if (kind == OrderKind::cast || kind == OrderKind::auto_cast)
    return static_cast<std::size_t>(entry.number.value_or(-1)) < spells;
  return !produces(*kind) || (rules.find(entry.value) && (kind != OrderKind::build || entry.tile));
}

bool stands_at(const game::State& state, game::TypeId type, Tile corner, const game::Rules& rules) {
  return std::any_of(state.units.begin(), state.units.end(), [&](const Unit& unit) {
    return unit.tile == corner && rules.is_a(unit.type, type);
  });
}

/// The tile nearest to `center`, within `reach`, that is `wanted`.
std::optional<Tile> nearest_tile(Tile center, int reach, auto&& wanted) {
  for (int ring = 0; ring <= reach; ++ring) {
    std::optional<Tile> found;
    Box{center}.grown(ring).for_each([&](Tile tile) {
      if (!found && steps(tile, center) == ring && wanted(tile)) found = tile;
    });
    if (found) return found;
  }
  return std::nullopt;
}

/// Brings an order's tile onto the map, and a woodcutter's to a tree.
void fit_tile(game::Order& order, const game::Terrain& terrain) {
  constexpr int farthest_tree = 32;
  if (!order.tile) return;
  auto& tile = *order.tile;
  tile = {std::clamp(tile.x, 0, terrain.width() - 1), std::clamp(tile.y, 0, terrain.height() - 1)};
  if (order.kind != OrderKind::harvest) return;
  tile = nearest_tile(tile, farthest_tree, [&](Tile one) {
           return terrain[one] == game::Ground::forest;
         }).value_or(tile);
}

}  // namespace

Reenactment::Turn::Turn(const game::State& state, const game::Rules& rules, int slot,
                        game::ResearchOrders& research)
    : view(state, rules, slot), referee(view, research), stock(view.me().stock) {}

Reenactment::Reenactment(const wargus_files::Replay& replay, Casting casting,
                         const game::Rules& rules, const std::vector<std::string>& spells)
    : rules_(rules), casting_(std::move(casting)), loads_(replay.loads) {
  const Tracker no_units(rules);
  for (const auto& entry : replay.entries) {
    if (!entry.unit || !kind_of(entry.action)) continue;
    ++logged_[*entry.unit];
    if (can_be_ordered(entry, rules, spells.size()))
      coming_.push_back({entry, order_of(entry, no_units, rules, spells)});
  }
}

void Reenactment::take_due(game::Cycle now) {
  while (!coming_.empty() && coming_.front().entry.cycle <= now) {
    const auto& next = coming_.front();
    const auto same_unit = [&](const Task& task) { return task.entry.unit == next.entry.unit; };
    if (produces(next.order.kind)) {
      // Clicks in quick succession fill a queue. Those that go on are of one who is waiting too.
      const auto repeats = std::count_if(waiting_.begin(), waiting_.end(), [&](const Task& task) {
        return same_unit(task) && task.order == next.order &&
               task.entry.cycle + quick_clicks < next.entry.cycle;
      });
      if (repeats >= (next.order.kind == OrderKind::train ? most_waiting_repeats : 1)) {
        coming_.pop_front();
        continue;
      }
    } else if (next.entry.flush) {
      // It would undo at once what has had to wait.
      waiting_.remove_if([&](const Task& task) {
        return same_unit(task) && !produces(task.order.kind) &&
               task.entry.cycle + game::beat <= now;
      });
    }
    waiting_.splice(waiting_.end(), coming_, coming_.begin());
  }
}

bool Reenactment::just_after_a_load(const Task& task) const {
  return std::any_of(loads_.begin(), loads_.end(), [&](game::Cycle load) {
    return task.entry.cycle > load && task.entry.cycle <= load + fresh_from_a_load;
  });
}

void Reenactment::review_errands(const game::State& state) {
  std::erase_if(errands_, [&](Errand& errand) {
    if (stands_at(state, *errand.task.order.product, errand.site, rules_)) return true;
    const Unit* worker = state.find(errand.worker);
    if (worker != nullptr && !worker->idle() && state.cycle < errand.given + order_patience)
      return false;
    if (errand.task.attempts < most_attempts) {
      errand.task.first_tried.reset();
      waiting_.push_front(std::move(errand.task));
    }
    return true;
  });
}

Reenactment::Turn& Reenactment::turn_of(const game::State& state, int slot,
                                        std::map<int, Turn>& turns) {
  const auto [place, added] = turns.try_emplace(slot, state, rules_, slot, research_[slot]);
  // A building is paid for when its worker arrives.
  for (const auto& errand : errands_) {
    if (added && state.find(errand.worker)->owner == slot)
      place->second.stock -= rules_[*errand.task.order.product].cost;
  }
  return place->second;
}

/// A worker that was sent to build gets as long for that as it had in the log.
bool Reenactment::held_by_errand(const Task& task, const Unit& actor, game::Cycle now) const {
  return std::any_of(errands_.begin(), errands_.end(), [&](const Errand& errand) {
    return errand.worker == actor.id &&
           (!task.entry.flush || now - errand.given < task.entry.cycle - errand.task.entry.cycle);
  });
}

/// Nothing if the site was taken in the logged game too, as when a click was repeated.
std::optional<Tile> Reenactment::site_for(const Task& task, const game::View& view) const {
  const auto product = *task.order.product;
  const Box logged{*task.order.tile, rules_[product].size};
  for (const auto& [building, site] : sites_) {
    const auto& [type, x, y] = building;
    if (in_reach(logged, Box{{x, y}, rules_[type].size}, 0) &&
        game::any_of(view.buildings(), [&, at = site](const Unit& one) { return one.tile == at; }))
      return std::nullopt;
  }
  return nearest_tile(logged.corner, farthest_shift,
                      [&](Tile corner) { return can_place(view, product, corner); });
}

Reenactment::Fate Reenactment::attempt(Task& task, const Unit& actor, Turn& turn,
                                       std::vector<game::Order>& orders) {
  const auto& view = turn.view;
  auto order = task.order;
  const bool builds = order.kind == OrderKind::build;
  if (builds && std::any_of(errands_.begin(), errands_.end(), [&](const Errand& errand) {
        return errand.task.order.product == order.product && errand.task.order.tile == order.tile;
      }))
    return Fate::lapses;
  if (builds && !(order.tile = site_for(task, view))) return Fate::lapses;
  if (view.inside(actor) || held_by_errand(task, actor, view.now()) ||
      (!actor.complete() && order.kind != OrderKind::cancel_build))
    return Fate::waits;
  order.actors = {actor.id};
  if (!casting_.aim(order, task.entry, actor, view)) return Fate::lapses;
  fit_tile(order, view.terrain());

  if (produces(order.kind)) {
    const auto& product = rules_[*order.product];
    if (!game::obtainable(view, *order.product) && product.cost.oil == 0) return Fate::lapses;
    if (product.kind == game::Kind::upgrade && view.count(*order.product) > 0) return Fate::lapses;
    if (!turn.stock.covers(product.cost)) {
      // It saves up, so that later purchases do not overtake it for ever.
      if (missing_needs(view, *order.product).empty()) turn.stock -= product.cost;
      return Fate::waits;
    }
  }
  if (turn.referee.refusal(order))
    return produces(order.kind) || order.kind == OrderKind::explore ? Fate::waits : Fate::lapses;
  if (produces(order.kind)) turn.stock -= rules_[*order.product].cost;
  if (task.attempts++ == 0) ++ran_[actor.owner];
  std::erase_if(errands_, [&](const Errand& errand) { return errand.worker == actor.id; });
  if (builds) {
    order.queued = false;
    sites_[{*order.product, task.order.tile->x, task.order.tile->y}] = *order.tile;
    errands_.push_back({task, actor.id, *order.tile, view.now()});
  }
  orders.push_back(std::move(order));
  return Fate::given;
}

std::vector<game::Order> Reenactment::act(const game::State& state) {
  const auto now = state.cycle;
  review_errands(state);
  take_due(now - delay_);
  bool too_early = false;
  std::vector<game::Order> orders;
  std::map<int, Turn> turns;
  std::set<int> held_up;  // The numbers of the units that have an earlier order waiting.
  for (auto task = waiting_.begin(); task != waiting_.end();) {
    auto fate = Fate::waits;
    if (!held_up.contains(*task->entry.unit)) {
      if (!task->first_tried) task->first_tried = now;
      const auto waited = now - *task->first_tried;
      const Unit* actor =
          casting_.actor(task->entry, state, produces(task->order.kind) && waited >= borrow_after);
      too_early |= (actor == nullptr || !actor->complete()) && just_after_a_load(*task);
      if (actor != nullptr)
        fate = attempt(*task, *actor, turn_of(state, actor->owner, turns), orders);
      if (fate == Fate::waits && waited >= order_patience) fate = Fate::lapses;
    }
    if (fate == Fate::waits) held_up.insert(*task->entry.unit);
    task = fate == Fate::waits ? std::next(task) : waiting_.erase(task);
  }
  if (too_early) delay_ += game::beat;
  return orders;
}

int Reenactment::ran(int slot) const { return ran_.contains(slot) ? ran_.at(slot) : 0; }

int Reenactment::logged(int slot) const {
  int total = 0;
  for (const auto& [number, entries] : logged_)
    total += casting_.slot_of(number).value_or(slot) == slot ? entries : 0;
  return std::max(total, ran(slot));
}

}  // namespace jalad::stratagus_bridge
