#include "analysis/compiler/rule_tables.h"

#include <set>

#include "adaptation/derived.h"
#include "analysis/compiler/lua_text.h"
#include "behaviors/unit_class.h"
#include "support/fields.h"
#include "support/text.h"

namespace jalad::compiler {
namespace {

using game::Rules;
using game::TypeId;

std::string literals(const std::vector<std::string>& names) {
  std::vector<std::string> items;
  items.reserve(names.size());
  for (const auto& name : names) items.push_back(literal(name));
  return list_of(items);
}

/// That of its role, or else of its maker's.
std::optional<game::Race> race_of(const Rules& rules, TypeId id) {
  for (const auto type : {id, rules.makers(id).empty() ? id : rules.makers(id)[0]}) {
    const auto [human, orc] = *rules.resolve_both(rules[type].name);
    if (human != orc) return type == human ? game::Race::human : game::Race::orc;
  }
  return std::nullopt;
}

std::string classes_of(const Rules& rules, TypeId id) {
  std::set<std::string> classes;
  for (const auto base : rules.all()) {
    if (rules.is_a(id, base) && rules.role_of(base) != rules[id].name)
      classes.insert(rules.role_of(base));
  }
  for (const char* broad : {"army", "building", "defense", "warship"}) {
    if (behaviors::UnitClass(rules, broad).includes(id)) classes.insert(broad);
  }
  if (rules[id].is_mine()) classes.insert("mine");
  if (rules[id].is_oil_patch()) classes.insert("patch");
  if (rules[id].wall) classes.insert("wall");
  return support::join({classes.begin(), classes.end()}, " ");
}

void add_making(LuaStep& row, const Rules& rules, TypeId id, game::OrderKind made_with) {
  const auto& type = rules[id];
  row.set("made", literal(support::name_of(made_with)));
  if (const auto race = race_of(rules, id)) row.set("race", literal(support::name_of(*race)));
  row.set("by", literals(type.makers));
  std::vector<std::string> choices;
  choices.reserve(type.needs.size());
  for (const auto& choice : type.needs) choices.push_back(literals(choice));
  if (!choices.empty()) row.set("needs", list_of(choices));
  if (made_with == game::OrderKind::upgrade || type.is_hall())
    row.set("role", literal(rules.role_of(id)));
  for (const auto base : rules.all()) {
    if (made_with == game::OrderKind::train && base != id && rules.is_a(id, base))
      row.set("trained_as", literal(rules[base].name));
  }
  if (type.supply != type.demand && made_with != game::OrderKind::upgrade)
    row.set("food", std::to_string(type.supply - type.demand));
}

LuaStep row_of(const Rules& rules, TypeId id) {
  const auto& type = rules[id];
  LuaStep row{type.name};
  if (const auto classes = classes_of(rules, id); !classes.empty()) row.set("is", literal(classes));
  if (type.made_with) add_making(row, rules, id, *type.made_with);
  if (type.size > 1) row.set("size", std::to_string(type.size));
  if (type.domain != game::Domain::land) row.set("domain", literal(support::name_of(type.domain)));
  if (type.seats > 0) row.set("seats", std::to_string(type.seats));
  if (const auto& weapon = type.weapon) {
    std::vector<std::string> targets;
    for (const auto domain : weapon->targets) targets.emplace_back(support::name_of(domain));
    row.set("hits", literal(support::join(targets, " ")));
    row.set("range", std::to_string(weapon->range));
    row.set("period", std::to_string(std::max(1, weapon->period.count())));
  }
  return row;
}

}  // namespace

std::string rule_tables(const Rules& rules, const Request& request) {
  std::string roles;
  std::string types;
  for (const auto id : rules.all()) {
    const auto [human, orc] = *rules.resolve_both(rules[id].name);
    if (human != orc && id == human) {
      roles += fmt::format("    [{}] = {},\n", literal(rules.role_of(id)),
                           literals({rules[human].name, rules[orc].name}));
    }
    types += row_of(rules, id).text("    ") + ",\n";
  }
  return fmt::format(R"(local rules = {{
  glut = {}, -- Gold beyond all wants, before soldiers get one more building to train in.
  tankers = {}, -- For a purchase that lacks oil, where the plan names no more.
  ferries = {}, -- The most transports for a crossing, where the attack names no number.
  retreat_odds = {}, -- Below these, where 100 is even, a wave turns back.
  farm = {},
  -- The human and the orc type of each role.
  roles = {{
{}  }},
  types = {{
{}  }},
}}
)",
                     request.execution.glut, request.execution.tankers, request.execution.ferries,
                     request.tactics.retreat_odds,
                     literal(adaptation::best_farm(rules).value_or("")), roles, types);
}

}  // namespace jalad::compiler
