#include "game/view.h"

namespace jalad::game {

View::View(const State& state, const Rules& rules, int slot)
    : state_(state), rules_(rules), me_(state.player(slot)) {
  own_.reserve(state.units.size());
  enemies_.reserve(state.units.size());
  for (const auto& unit : state.units) {
    const auto& kind = type(unit);
    if (kind.is_mine()) mines_.push_back(&unit);
    if (unit.owner == slot) {
      own_.push_back(&unit);
      if (kind.is_building()) buildings_.push_back(&unit);
      if (!kind.stores.empty()) depots_.push_back(&unit);
    } else if (unit.owner != neutral_slot && !kind.wall) {
      enemies_.push_back(&unit);
    }
  }
  const Unit* seat = least(buildings_.empty() ? own_ : buildings_,
                           [&](const Unit& unit) { return !type(unit).is_hall(); });
  if (seat != nullptr) home_ = box(*seat).center();
}

int View::count(TypeId type) const {
  if (rules_[type].kind == Kind::upgrade) return contains(me_.researched, type) ? 1 : 0;
  return count_if(rules_[type].is_building() ? buildings_ : own_, [&](const Unit& unit) {
    return unit.complete() && rules_.is_a(unit.type, type);
  });
}

int View::spare_food() const {
  int spare = me_.supply - me_.demand;
  for (const Unit* building : buildings_) {
    if (!building->complete()) spare += type(*building).supply;
    if (building->activity == Activity::training) --spare;
  }
  return spare;
}

bool View::inside(const Unit& unit) const {
  if (!type(unit).is_worker()) return false;
  const auto holds = [&](const Unit& place) { return box(place).contains(unit.tile); };
  return count_if(mines_, holds) > 0 || count_if(buildings_, holds) > 0;
}

std::optional<Resource> View::gathering(const Unit& worker) const {
  if (worker.idle() || !type(worker).is_worker()) return std::nullopt;
  const auto visits = [&](const Unit& place) {
    return place.complete() && (worker.target == place.tile || box(place).contains(worker.tile));
  };
  if (count_if(mines_, visits) > 0) return Resource::gold;
  if (count_if(depots_, visits) > 0) return worker.cargo;
  if (worker.target && terrain()[*worker.target] == Ground::forest) return Resource::wood;
  return std::nullopt;
}

std::vector<UnitId> ids(const Units& units) {
  std::vector<UnitId> result;
  for (const Unit* unit : units) result.push_back(unit->id);
  return result;
}

}  // namespace jalad::game
