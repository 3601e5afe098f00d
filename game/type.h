#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "game/basics.h"
#include "game/order.h"

namespace jalad::game {

enum class Kind { unit, building, upgrade };
constexpr auto names(Kind /*tag*/) { return std::array{"unit", "building", "upgrade"}; }

enum class Domain { land, air, sea };
constexpr auto names(Domain /*tag*/) { return std::array{"land", "air", "sea"}; }

/// How a worker gathers one resource.
struct Harvest {
  Resource resource = Resource::gold;
  int capacity = 0;
  int step = 0;  ///< The amount taken after each wait; 0 for the whole load at once.
  Cycle wait_at_source{};
  Cycle wait_at_depot{};

  bool operator==(const Harvest&) const = default;
  void fields(auto&& visit) {
    visit("resource", resource);
    visit("capacity", capacity);
    visit("step", step);
    visit("wait_at_source", wait_at_source);
    visit("wait_at_depot", wait_at_depot);
  }
};

struct Weapon {
  int basic_damage = 0;  ///< Armor is taken off this part only.
  int piercing_damage = 0;
  int min_range = 0;
  int range = 0;
  std::vector<Domain> targets;
  Cycle period{};
  Cycle windup{};         ///< From the start of an attack to the blow or shot.
  int missile_speed = 0;  ///< Pixels a cycle, at 32 pixels a tile; 0 for a blow.
  int splash_range = 0;   ///< 0 hits only the target, 1 its tile, 2 also the tiles around it.
  int splash_divisor = 0;
  int bounces = 0;

  bool operator==(const Weapon&) const = default;
  void fields(auto&& visit) {
    visit("basic_damage", basic_damage);
    visit("piercing_damage", piercing_damage);
    visit("min_range", min_range);
    visit("range", range);
    visit("targets", targets);
    visit("period", period);
    visit("windup", windup);
    visit("missile_speed", missile_speed);
    visit("splash_range", splash_range);
    visit("splash_divisor", splash_divisor);
    visit("bounces", bounces);
  }
};

/// A type with a number: a building to stay more than so many tiles from, or a stat to raise.
struct Amount {
  std::string name;
  int amount = 0;

  bool operator==(const Amount&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("amount", amount);
  }
};

/// Applies one of an upgrade's changes to something with a unit's fighting stats.
void improve(auto& stats, const Amount& change) {
  if (change.name == "Armor") stats.armor += change.amount;
  if (change.name == "BasicDamage") stats.basic_damage += change.amount;
  if (change.name == "PiercingDamage") stats.piercing_damage += change.amount;
  if (change.name == "AttackRange") stats.range += change.amount;
}

struct Spell {
  std::string name;
  std::vector<std::string> needs;  ///< Upgrades.

  bool operator==(const Spell&) const = default;
  void fields(auto&& visit) {
    visit("name", name);
    visit("needs", needs);
  }
};

/// What an upgrade does to the types it applies to.
struct Effect {
  std::vector<std::string> applies_to;
  std::vector<Amount> changes;  ///< By the engine's names for stats, such as "Armor".
  std::optional<std::string> converts_to;

  bool operator==(const Effect&) const = default;
  void fields(auto&& visit) {
    visit("applies_to", applies_to);
    visit("changes", changes);
    visit("converts_to", converts_to);
  }
};

/// A kind of unit or building, or an upgrade, as the rules file gives it.
struct Type {
  std::string name;
  Kind kind = Kind::unit;

  Resources cost;
  Cycle time{};
  std::optional<OrderKind> made_with;
  std::vector<std::string> makers;
  std::vector<std::vector<std::string>> needs;  ///< Everything in any one of these lists.

  int size = 1;
  Domain domain = Domain::land;
  int hit_points = 0;
  int armor = 0;
  int sight = 0;
  int reaction_range = 0;  ///< A person's units; a computer's react from farther.
  int priority = 0;        ///< As a target of automatic attacks.
  Cycle step_time{};       ///< To cross one tile; 0 for what cannot move.
  std::optional<Weapon> weapon;
  bool coward = false;
  bool wall = false;
  bool shore = false;
  int supply = 0;
  int demand = 0;
  int seats = 0;

  std::vector<Harvest> harvests;
  std::vector<Resource> stores;
  std::optional<Resource> gives;
  Resources income_bonus;  ///< Percent, added to every load delivered.
  int repair_points = 0;
  Resources repair_cost;
  std::vector<Amount> keeps_from;
  std::optional<std::string> built_on;

  std::vector<OrderKind> buttons;  ///< The orders that the game offers a person for it.
  std::vector<Spell> spells;
  std::vector<Effect> effects;

  bool operator==(const Type&) const = default;

  [[nodiscard]] bool is_building() const { return kind == Kind::building; }
  [[nodiscard]] bool is_worker() const { return !harvests.empty() && domain == Domain::land; }
  [[nodiscard]] bool is_hall() const { return contains(stores, Resource::gold); }
  [[nodiscard]] bool is_mine() const { return gives == Resource::gold; }
  [[nodiscard]] bool is_soldier() const {
    return kind == Kind::unit && weapon && harvests.empty() && domain != Domain::sea && demand > 0;
  }
  [[nodiscard]] bool is_ship() const { return domain == Domain::sea && kind == Kind::unit; }
  [[nodiscard]] bool is_warship() const { return is_ship() && weapon; }
  [[nodiscard]] bool is_tanker() const { return is_ship() && !harvests.empty(); }
  [[nodiscard]] bool walks() const { return domain == Domain::land && kind == Kind::unit; }
  /// Oil lies in patches, and is gathered from the platforms that are built on them.
  [[nodiscard]] bool is_oil_patch() const { return gives == Resource::oil && !built_on; }
  [[nodiscard]] bool is_platform() const { return gives == Resource::oil && built_on; }
  [[nodiscard]] bool can_hit(const Type& other) const {
    return weapon && contains(weapon->targets, other.domain);
  }

  void fields(auto&& visit) {
    visit("name", name);
    visit("kind", kind);

    visit("cost", cost);
    visit("time", time);
    visit("made_with", made_with);
    visit("makers", makers);
    visit("needs", needs);
    visit("size", size);
    visit("domain", domain);
    visit("hit_points", hit_points);
    visit("armor", armor);
    visit("sight", sight);
    visit("reaction_range", reaction_range);
    visit("priority", priority);
    visit("step_time", step_time);
    visit("weapon", weapon);
    visit("coward", coward);
    visit("wall", wall);
    visit("shore", shore);
    visit("supply", supply);
    visit("demand", demand);
    visit("seats", seats);
    visit("harvests", harvests);
    visit("stores", stores);
    visit("gives", gives);
    visit("income_bonus", income_bonus);
    visit("repair_points", repair_points);
    visit("repair_cost", repair_cost);
    visit("keeps_from", keeps_from);
    visit("built_on", built_on);
    visit("buttons", buttons);
    visit("spells", spells);
    visit("effects", effects);
  }
};

}  // namespace jalad::game
