#include "stratagus_bridge/casting.h"

namespace jalad::stratagus_bridge {
namespace {

using game::OrderKind;
using game::Unit;

const Unit* nearest_to(game::Tile tile, const game::Units& units, const game::View& view,
                       auto&& wanted) {
  const Unit* found = least(units, [&](const Unit& unit) {
    return std::pair(!wanted(unit), distance(view.box(unit), game::Box{tile}));
  });
  return found != nullptr && wanted(*found) ? found : nullptr;
}

/// An attack on a unit goes to the enemy that is now nearest to where that one was. If our own home
/// is nearer still, that enemy has not come this time.
const Unit* victim_near(game::Tile tile, const Unit& actor, const game::View& view) {
  constexpr int near_enough = 8;
  const Unit* victim = nearest_to(tile, view.enemies(), view, [&](const Unit& unit) {
    return view.type(actor).can_hit(view.type(unit));
  });
  return victim != nullptr &&
                 steps(victim->tile, tile) <= std::max(near_enough, steps(view.home(), tile))
             ? victim
             : nullptr;
}

/// On a changed map, a mine's number can be that of another, far away.
bool is_at_hand(const Unit& mine, const Unit& worker, const game::View& view) {
  constexpr int longest_haul = 24;
  const auto near = [&](const Unit& unit) { return steps(unit.tile, mine.tile) <= longest_haul; };
  return near(worker) || game::any_of(view.depots(), near);
}

}  // namespace

Casting::Casting(const std::vector<wargus_files::LogEntry>& entries, const game::State& start,
                 std::map<int, game::UnitId> numbers, std::vector<int> slots,
                 const game::Rules& rules)
    : rules_(rules), slots_(std::move(slots)), at_start_(std::move(numbers)) {
  std::set<int> seen;
  int strangers = 0;
  for (const auto& entry : entries) {
    const auto found = at_start_.find(entry.unit.value_or(-1));
    if (found == at_start_.end() || !seen.insert(found->first).second) continue;
    const Unit* unit = start.find(found->second);
    if (suits(unit, entry.unit_type)) {
      parts_[found->first] = {unit->id, unit->owner};
      cast_.insert(unit->id);
    } else {
      ++strangers;
    }
  }
  // A few strangers are the numbers of units that died early, given out again.
  if (strangers > 0 && parts_.empty()) at_start_.clear();
}

bool Casting::suits(const Unit* unit, const std::string& type) const {
  if (unit == nullptr || !game::contains(slots_, unit->owner)) return false;
  const auto logged = rules_.find(type);
  return logged && (rules_.is_a(unit->type, *logged) || rules_.is_a(*logged, unit->type));
}

const Unit* Casting::actor(const wargus_files::LogEntry& entry, const game::State& state,
                           bool borrow) {
  const int number = entry.unit.value();
  const auto part = parts_.find(number);
  const Unit* present = part != parts_.end() ? state.find(part->second.unit) : nullptr;
  if (!suits(present, entry.unit_type)) present = nullptr;
  if (present != nullptr && !part->second.borrowed) return present;

  const Unit* spare = nullptr;
  for (const auto& unit : state.units) {
    if (!suits(&unit, entry.unit_type)) continue;
    if (cast_.insert(unit.id).second) {
      parts_[number] = {unit.id, unit.owner};
      return &unit;
    }
    if (spare == nullptr || (unit.idle() && !spare->idle())) spare = &unit;
  }
  if (present != nullptr || !borrow || spare == nullptr) return present;
  parts_[number] = {spare->id, spare->owner, true};
  return spare;
}

const Unit* Casting::known(int number, const game::View& view) const {
  if (const auto part = parts_.find(number); part != parts_.end())
    return view.find(part->second.unit);
  const auto first = at_start_.find(number);
  return first != at_start_.end() ? view.find(first->second) : nullptr;
}

bool Casting::aim(game::Order& order, const wargus_files::LogEntry& entry, const Unit& actor,
                  const game::View& view) const {
  if (!entry.target || order.kind == OrderKind::return_goods) return true;
  const Unit* target = known(*entry.target, view);
  const auto place = order.tile.value_or(actor.tile);
  if (order.kind == OrderKind::harvest) {
    const auto source = [&](const Unit& unit) {
      const auto& ways = view.type(actor).harvests;
      return std::any_of(ways.begin(), ways.end(), [&](const game::Harvest& way) {
        return way.resource == view.type(unit).gives;
      });
    };
    if (target == nullptr || !source(*target) || order.tile || !is_at_hand(*target, actor, view))
      target = nearest_to(place, view.all_buildings(), view, source);
  } else if (order.kind == OrderKind::attack || order.kind == OrderKind::cast) {
    const bool ours = target != nullptr && target->owner == actor.owner;
    if (!ours || order.kind == OrderKind::attack) target = victim_near(place, actor, view);
    if (target == nullptr) return order.tile.has_value();
  } else if (order.kind == OrderKind::repair && order.tile) {
    target = nearest_to(place, view.buildings(), view, [&](const Unit& unit) {
      return unit.hit_points < view.type(unit).hit_points;
    });
  } else if (order.kind == OrderKind::board &&
             (target == nullptr || target->owner != actor.owner)) {
    target = nearest_to(place, view.own(), view,
                        [&](const Unit& unit) { return view.type(unit).seats > 0; });
  }
  if (target == nullptr) return order.kind == OrderKind::unload;
  order.target = target->id;
  if (order.kind != OrderKind::unload) order.tile.reset();
  return true;
}

std::optional<int> Casting::slot_of(int number) const {
  const auto part = parts_.find(number);
  return part != parts_.end() ? std::optional(part->second.slot) : std::nullopt;
}

}  // namespace jalad::stratagus_bridge
