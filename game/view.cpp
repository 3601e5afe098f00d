#include "game/view.h"

#include "game/fog.h"
#include "game/oil.h"
#include "game/threats.h"

namespace jalad::game {

namespace {

/// Room for as many as most games have, which spares growing the lists.
constexpr std::size_t few = 16;
constexpr std::size_t many = 96;

void count_in(std::vector<Headcount>& counts, TypeId type) {
  for (auto& one : counts) {
    if (one.type == type) return static_cast<void>(++one.count);
  }
  counts.push_back({type, 1});
}

/// A shipyard, or a tower on another island, is no home to workers who cannot walk there.
const Unit* seat_without_a_hall(const View& view) {
  const Unit* walker = least(view.own(), [&](const Unit& unit) {
    const auto& type = view.type(unit);
    return std::tuple(type.is_building(), type.domain != Domain::land, !type.is_worker());
  });
  if (walker == nullptr) return nullptr;
  const bool walks = !view.type(*walker).is_building() && view.type(*walker).domain == Domain::land;
  for (const Unit* unit : view.own()) {
    if (view.type(*unit).is_building() &&
        (!walks ||
         view.terrain().region(view.box(*unit).center()) == view.terrain().region(walker->tile)))
      return unit;
  }
  return walker;
}

}  // namespace

View::View(const State& state, const Rules& rules, int slot)
    : state_(state), rules_(rules), me_(state.player(slot)) {
  for (auto* list : {&own_, &enemies_, &buildings_, &all_buildings_})
    list->reserve(std::min(state.units.size(), many));
  for (auto* list : {&mines_, &depots_}) list->reserve(few);
  bool doubtful = false;  // Some enemy may be out of sight or aboard.
  for (const auto& unit : state.units) {
    const auto& kind = type(unit);
    if (kind.is_mine()) mines_.push_back(&unit);
    if (kind.is_building() && unit.known != Known::presumed) all_buildings_.push_back(&unit);
    if (unit.owner == slot) {
      own_.push_back(&unit);
      if (kind.is_building()) buildings_.push_back(&unit);
      if (!kind.stores.empty()) depots_.push_back(&unit);
    } else if (!kind.wall && me_.fights(unit.owner)) {
      enemies_.push_back(&unit);
      doubtful |= kind.domain == Domain::sea || unit.charms[Charm::invisible] ||
                  rules.has(unit.type, Trait::cloaked);
    } else if (contains(me_.allies, unit.owner)) {
      allies_.push_back(&unit);
    }
  }
  if (doubtful)
    std::erase_if(enemies_, [&](const Unit* unit) { return hidden(*unit) || aboard(*unit); });
  if (enemies_.empty()) {
    for (const auto& unit : state.units) {
      if (me_.fights(unit.owner) && aboard(unit) == nullptr) enemies_.push_back(&unit);
    }
  }
  const Unit* seat = least(buildings_, [&](const Unit& unit) { return !type(unit).is_hall(); });
  if (seat == nullptr || !type(*seat).is_hall()) seat = seat_without_a_hall(*this);
  if (seat != nullptr) home_ = box(*seat).center();
}

int View::count(TypeId type) const {
  if (rules_[type].kind == Kind::upgrade) return contains(me_.researched, type) ? 1 : 0;
  int count = 0;
  for (const auto& one : own_types()) count += rules_.is_a(one.type, type) ? one.count : 0;
  return count;
}

const std::vector<Headcount>& View::own_types() const {
  if (own_types_) return *own_types_;
  own_types_.emplace().reserve(few);
  for (const Unit* unit : own_) {
    if (unit->complete()) count_in(*own_types_, unit->type);
  }
  return *own_types_;
}

const std::vector<Headcount>& View::enemy_types() const {
  if (enemy_types_) return *enemy_types_;
  enemy_types_.emplace().reserve(few);
  for (const Unit* unit : enemies_) count_in(*enemy_types_, unit->type);
  if (fog() == nullptr) return *enemy_types_;
  for (const auto& unit : fog()->missing) {
    if (me_.fights(unit.owner)) count_in(*enemy_types_, unit.type);
  }
  return *enemy_types_;
}

const Units& View::threats() const {
  if (threats_) return *threats_;
  threats_ = threats_to(buildings_, *this);
  if (threats_->empty() && !allies_.empty()) threats_ = threats_to_allies(*this);
  return *threats_;
}

bool View::fallen(UnitId id) const {
  return find(id) == nullptr &&
         (fog() == nullptr || std::ranges::count(fog()->missing, id, &Unit::id) == 0);
}

bool View::is_an_allys(const Unit& mine) const {
  const auto serves = [&](const Unit& hall) {
    return type(hall).is_hall() && in_reach(box(hall), box(mine), own_mine_distance);
  };
  return any_of(allies_, serves) && !any_of(depots_, serves);
}

int View::spare_food() const {
  int spare = me_.supply - me_.demand;
  for (const Unit* building : buildings_) {
    if (!building->complete()) spare += type(*building).supply;
    if (building->activity == Activity::training) --spare;
  }
  return spare;
}

const std::vector<Box>& View::shelters() const {
  if (shelters_) return *shelters_;
  shelters_.emplace().reserve(mines_.size() + buildings_.size());
  for (const auto* list : {&mines_, &buildings_}) {
    for (const Unit* place : *list) shelters_->push_back(box(*place));
  }
  return *shelters_;
}

bool View::inside(const Unit& unit) const {
  if (aboard(unit) != nullptr) return true;
  if (type(unit).harvests.empty()) return false;
  bool within = false;
  for (const Box& place : shelters()) within |= place.contains(unit.tile);
  return within;
}

const Unit* View::carrier_of(const Unit& unit) const {
  for (const auto& ship : state_.units) {
    if (ship.tile == unit.tile && ship.owner == unit.owner && type(ship).seats > 0) return &ship;
  }
  return nullptr;
}

Units View::passengers(const Unit& transport) const {
  Units found;
  for (const auto& unit : state_.units) {
    if (unit.tile == transport.tile && aboard(unit) == &transport) found.push_back(&unit);
  }
  return found;
}

bool View::hidden(const Unit& unit) const {
  if (unit.owner == me_.slot) return false;
  const auto detects = [&](const Unit& own) {
    return rules_.has(own.type, Trait::detector) && own.complete() &&
           in_reach(box(own), box(unit), type(own).sight);
  };
  return unit.charms[Charm::invisible] || (rules_.has(unit.type, Trait::cloaked) &&
                                           !any_of(own_, detects) && !any_of(allies_, detects));
}

bool View::oil_within_reach() const {
  if (!oil_within_reach_) oil_within_reach_ = can_gather_oil(*this);
  return *oil_within_reach_;
}

const std::vector<View::Place>& View::workplaces() const {
  if (workplaces_) return *workplaces_;
  workplaces_.emplace().reserve(mines_.size() + depots_.size());
  for (const auto* list : {&mines_, &depots_}) {
    for (const Unit* place : *list) {
      if (place->complete()) workplaces_->push_back({box(*place), list == &mines_});
    }
  }
  return *workplaces_;
}

std::optional<Resource> View::gathering(const Unit& worker) const {
  if (worker.idle() || type(worker).harvests.empty()) return std::nullopt;
  if (type(worker).is_tanker()) {
    const auto visits = [&](const Unit& place) {
      return place.complete() && (worker.target == place.tile || worker.tile == place.tile);
    };
    return any_of(buildings_, visits) ? std::optional(Resource::oil) : std::nullopt;
  }
  for (const auto& [place, mine] : workplaces()) {
    if (worker.target == place.corner || place.contains(worker.tile))
      return mine ? Resource::gold : worker.cargo;
  }
  if (worker.target && terrain()[*worker.target] == Ground::forest) return Resource::wood;
  return std::nullopt;
}

int View::gatherers(Resource resource) const {
  if (!gatherers_) {
    gatherers_.emplace();
    for (const Unit* unit : own_) {
      if (const auto gathered = gathering(*unit)) ++(*gatherers_)[*gathered];
    }
  }
  return (*gatherers_)[resource];
}

const Unit* nearest_victim(const View& view, const Unit& attacker, const Units& enemies) {
  const auto can_hit = [&](const Unit& enemy) {
    return view.type(attacker).can_hit(view.type(enemy));
  };
  const Unit* nearest = least(enemies, [&](const Unit& enemy) {
    return can_hit(enemy) ? steps(enemy.tile, attacker.tile) : largest_number;
  });
  return nearest != nullptr && can_hit(*nearest) ? nearest : nullptr;
}

const Unit& central(const Units& units) {
  Tile sum;
  for (const Unit* unit : units) sum = sum + unit->tile;
  const int count = static_cast<int>(units.size());
  return *least(units, [&](const Unit& unit) {
    return steps(unit.tile, {sum.x / count, sum.y / count});
  });
}

void aim_at_what_is_known(Order& order, const View& view) {
  const Unit* target = order.target ? view.find(*order.target) : nullptr;
  if (target == nullptr || view.can_name(*target) || order.kind != OrderKind::attack) return;
  order.target.reset();
  order.tile = target->tile;
}

std::vector<UnitId> ids(const Units& units) {
  std::vector<UnitId> result;
  result.reserve(units.size());
  for (const Unit* unit : units) result.push_back(unit->id);
  return result;
}

}  // namespace jalad::game
