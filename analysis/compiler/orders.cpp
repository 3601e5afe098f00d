#include "analysis/compiler/orders.h"

#include "behaviors/print.h"
#include "support/fields.h"

namespace jalad::compiler {
namespace {

using behaviors::Action;
using behaviors::Verb;

/// Whether a condition may wait for something that this game cannot give.
bool hangs_on_us(const behaviors::Condition& condition) {
  return std::ranges::any_of(sensors_in(condition), [](const behaviors::Call& sensor) {
    constexpr std::array<std::string_view, 7> of_others{
        "approaching", "cycle", "damaged", "endangered", "enemies", "intruding", "peril"};
    return std::ranges::count(of_others, sensor.name) == 0;
  });
}

void add_attack(LuaStep& lua, const Action& action, const Formulas& formulas) {
  if (!action.group.empty()) lua.set("with", group_of(action.group, formulas));
  if (action.share != Action().share) lua.set("share", std::to_string(action.share));
  if (action.reinforce) lua.set("reinforce", std::to_string(*action.reinforce));
  if (action.keeps > 0) lua.set("keep", std::to_string(action.keeps));
  if (!action.prefers.empty()) lua.set("prefer", literal(formulas.units(action.prefers)));
  if (action.ferries > 0) lua.set("ferry", std::to_string(action.ferries));
}

const char* why_not(Verb verb) {
  switch (verb) {
    case Verb::repair: return "the engine repairs by itself";
    case Verb::cast:
    case Verb::autocast: return "the engine casts the researched spells as it sees fit";
    case Verb::wait: return "groups do not wait for each other";
    default: return "a script knows no places";
  }
}

}  // namespace

std::string group_of(const std::vector<behaviors::Share>& shares, const Formulas& formulas) {
  std::vector<std::string> items;
  for (const auto& [count, units] : shares)
    items.insert(items.end(), {formulas.count(count), literal(formulas.units(units))});
  return list_of(items);
}

std::optional<LuaStep> translate_order(const behaviors::Step& step, const Formulas& formulas) {
  const auto& action = std::get<Action>(step.what);
  const auto lose = [&](const char* why) {
    formulas.leave_out(fmt::format("'{}': {}.", behaviors::without_clauses(headline(step)), why));
  };
  LuaStep lua{std::string(support::name_of(action.verb)),
              formulas.units(behaviors::word(action.subject))};
  if (produces(action.verb) || action.verb == Verb::harvest) {
    if (action.up_to && action.verb != Verb::research)
      lua.set("up_to", formulas.count(*action.up_to));
    if (action.place) lose("it is built, but the engine chooses where");
  } else if (action.verb == Verb::attack) {
    add_attack(lua, action, formulas);
    if (action.place || !action.route.empty())
      lose("it goes straight for the nearest targets, as a script knows no places");
    if (action.escort > 0) lose("its transports sail without the escort");
  } else if (opens_a_way(action.verb)) {
    lua = {"cut"};
    if (action.verb == Verb::breach) lose("a script opens a way only through trees");
    if (action.verb == Verb::cut && !action.group.empty())
      lua.set("with", group_of(action.group, formulas));
  } else if (action.verb == Verb::withdraw) {
    if (action.place) lose("it withdraws to the base, as a script knows no places");
  } else if (action.verb == Verb::wait && action.partners.empty() && step.until) {
    if (hangs_on_us(*step.until)) lua.set("gives_up", "true");
  } else {
    lose(why_not(action.verb));
    return std::nullopt;
  }
  return lua;
}

}  // namespace jalad::compiler
