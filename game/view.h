#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "game/order.h"
#include "game/state.h"

namespace jalad::game {

using Units = std::vector<const Unit*>;

/// In tiles: a mine this near to a hall belongs to it.
constexpr int own_mine_distance = 10;

/// How many units there are of one type.
struct Headcount {
  TypeId type{};
  int count = 0;
};

/// One player's sight of a state, and the only way that players see one. It shows all that the
/// state has, which under fog is what Beliefs has made of the truth.
/// The state and rules must outlive it, unchanged. What is asked for often is worked out once, on
/// first use, so it is for one thread.
class View {
 public:
  View(const State& state, const Rules& rules, int slot);

  [[nodiscard]] const Rules& rules() const { return rules_; }
  [[nodiscard]] const State& state() const { return state_; }
  /// Null without fog.
  [[nodiscard]] const Fog* fog() const { return state_.fog.get(); }
  [[nodiscard]] Cycle now() const { return state_.cycle; }
  [[nodiscard]] const Terrain& terrain() const { return *state_.terrain; }
  [[nodiscard]] const PlayerState& me() const { return me_; }

  [[nodiscard]] const PlayerState& player(int slot) const { return state_.player(slot); }
  [[nodiscard]] const std::vector<PlayerState>& players() const { return state_.players; }
  [[nodiscard]] const std::vector<Unit>& units() const { return state_.units; }
  [[nodiscard]] const Units& own() const { return own_; }
  /// The units of the other players of our team.
  [[nodiscard]] const Units& allies() const { return allies_; }
  /// Those that can be struck. Walls and the hidden() are among them only when nothing else is
  /// left, and passengers never. Under fog, some are only remembered or presumed.
  [[nodiscard]] const Units& enemies() const { return enemies_; }
  [[nodiscard]] const Units& mines() const { return mines_; }
  /// Our buildings that take in a resource, finished or not.
  [[nodiscard]] const Units& depots() const { return depots_; }
  /// Ours, and those of anyone else, mines too.
  [[nodiscard]] const Units& buildings() const { return buildings_; }
  [[nodiscard]] const Units& all_buildings() const { return all_buildings_; }
  /// Enemy soldiers near our buildings that can get at them. While there are none, those that do
  /// the same to an ally who cannot hold them off, if our army could turn that fight.
  [[nodiscard]] const Units& threats() const;
  /// Our finished units by type, and likewise all the enemies() and those that are missing.
  [[nodiscard]] const std::vector<Headcount>& own_types() const;
  [[nodiscard]] const std::vector<Headcount>& enemy_types() const;
  [[nodiscard]] const Unit* find(UnitId id) const { return state_.find(id); }

  /// Whether a unit that was once known has died. One that is merely out of sight has not.
  [[nodiscard]] bool fallen(UnitId id) const;
  [[nodiscard]] const Type& type(const Unit& unit) const { return rules_[unit.type]; }
  [[nodiscard]] Box box(const Unit& unit) const { return {unit.tile, type(unit).size}; }
  /// Our race's type for a role.
  [[nodiscard]] std::optional<TypeId> resolve(std::string_view role) const {
    return rules_.resolve(role, me_.race);
  }
  [[nodiscard]] TypeId require(std::string_view role) const {
    return rules_.require(role, me_.race);
  }

  /// Our finished units of a type or of what it grows into; for an upgrade, 1 once researched.
  [[nodiscard]] int count(TypeId type) const;
  /// Food to spare once the buildings under construction and the units in training are finished.
  [[nodiscard]] int spare_food() const;
  /// Our oldest hall, else our oldest building that our oldest worker can walk to, else that
  /// worker. Without workers, another unit stands for it.
  [[nodiscard]] Tile home() const { return home_; }
  /// Whether a unit is within a mine, depot, building site or ship, where orders do not reach it.
  [[nodiscard]] bool inside(const Unit& unit) const;
  /// The transport that a unit is on, or null.
  [[nodiscard]] const Unit* aboard(const Unit& unit) const {
    return type(unit).walks() && wet(terrain()[unit.tile]) ? carrier_of(unit) : nullptr;
  }
  [[nodiscard]] Units passengers(const Unit& transport) const;
  /// Whether another player's unit is invisible, or a submarine that none of our team's detectors
  /// sees.
  /// The engine drops an order against it.
  [[nodiscard]] bool hidden(const Unit& unit) const;
  /// Whether an order can name a unit: it is in sight, or is a building that has been.
  [[nodiscard]] bool can_name(const Unit& unit) const {
    return unit.known == Known::seen ||
           (unit.known == Known::remembered && type(unit).is_building());
  }

  /// Whether a mine is by an ally's hall, and by none of ours.
  [[nodiscard]] bool is_an_allys(const Unit& mine) const;

  /// Whether tankers of ours could gather any, now or once we have built what they need.
  [[nodiscard]] bool oil_within_reach() const;
  /// What one of our workers or tankers is gathering, if it is.
  [[nodiscard]] std::optional<Resource> gathering(const Unit& worker) const;
  [[nodiscard]] int gatherers(Resource resource) const;

 private:
  /// A building that a worker can be in.
  struct Place {
    Box box;
    bool mine = false;
  };
  [[nodiscard]] const Unit* carrier_of(const Unit& unit) const;
  const std::vector<Place>& workplaces() const;
  const std::vector<Box>& shelters() const;

  const State& state_;
  const Rules& rules_;
  const PlayerState& me_;
  Units own_;
  Units allies_;
  Units enemies_;
  Units mines_;
  Units depots_;
  Units buildings_;
  Units all_buildings_;
  Tile home_;
  mutable std::optional<Units> threats_;
  mutable std::optional<bool> oil_within_reach_;
  mutable std::optional<std::vector<Headcount>> own_types_;
  mutable std::optional<std::vector<Headcount>> enemy_types_;
  mutable std::optional<Resources> gatherers_;
  mutable std::optional<std::vector<Place>> workplaces_;  // The finished mines, and then depots.
  mutable std::optional<std::vector<Box>> shelters_;
};

/// The unit with the least `cost`, the earliest among equals; null if there are none.
const Unit* least(const Units& units, auto&& cost) {
  const Unit* best = nullptr;
  decltype(cost(*best)) lowest{};
  for (const Unit* unit : units) {
    if (const auto own = cost(*unit); best == nullptr || own < lowest) {
      best = unit;
      lowest = own;
    }
  }
  return best;
}

/// The units for which `keep` holds.
Units only(const Units& units, auto&& keep) {
  Units kept;
  for (const Unit* unit : units) {
    if (!keep(*unit)) continue;
    if (kept.empty()) kept.reserve(units.size());
    kept.push_back(unit);
  }
  return kept;
}

int count_if(const Units& units, auto&& test) {
  int count = 0;
  for (const Unit* unit : units) count += test(*unit) ? 1 : 0;
  return count;
}

bool any_of(const Units& units, auto&& test) {
  for (const Unit* unit : units) {
    if (test(*unit)) return true;
  }
  return false;
}

std::vector<UnitId> ids(const Units& units);

/// Turns an attack on a unit that cannot be named into one on the place where it is taken to be.
void aim_at_what_is_known(Order& order, const View& view);

/// The unit nearest to the middle of them all. There must be one.
const Unit& central(const Units& units);

/// The nearest of `enemies` that the attacker can hit, the earliest among equals, or null.
const Unit* nearest_victim(const View& view, const Unit& attacker, const Units& enemies);

/// The least rectangle around the boxes that it is given.
struct Bounds {
  Tile low{largest_number, largest_number};
  Tile high{-largest_number, -largest_number};

  void add(Box box) {
    low = {std::min(low.x, box.corner.x), std::min(low.y, box.corner.y)};
    high = {std::max(high.x, box.corner.x + box.size - 1),
            std::max(high.y, box.corner.y + box.size - 1)};
  }
  /// None of those boxes is nearer to this one.
  [[nodiscard]] int steps_to(Box box) const {
    return std::max(std::max(low.x - box.corner.x, low.y - box.corner.y) - box.size + 1,
                    std::max(box.corner.x - high.x, box.corner.y - high.y));
  }
};

}  // namespace jalad::game
