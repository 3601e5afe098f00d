#include "analysis/compiler/formulas.h"

#include "analysis/compiler/lua_text.h"
#include "behaviors/print.h"
#include "behaviors/verdict.h"
#include "support/fields.h"
#include "support/text.h"

namespace jalad::compiler {
namespace {

constexpr std::array<std::string_view, 20> script_sensors{
    "approaching", "count",  "cycle", "damaged",   "elapsed",    "endangered", "enemies",
    "gatherers",   "health", "idle",  "intruding", "kills",      "losses",     "members",
    "mine_gold",   "odds",   "peril", "reachable", "spare_food", "stock"};

std::string function_of(const std::string& expression) {
  return fmt::format("function(now) return {} end", expression);
}

}  // namespace

std::string Formulas::units(const std::string& word) const {
  const auto type = rules.resolve(word, game::Race::human);
  return type ? rules.role_of(*type) : word;
}

std::string Formulas::value(const behaviors::Term& term) const {
  if (const auto* formula = behaviors::formula_in(term)) {
    const auto text = value(*formula);
    const bool bare = is_operator(*formula) && formula->name.size() == 1 && formula->name != "/";
    return bare ? "(" + text + ")" : text;
  }
  return std::to_string(behaviors::constant_of(term).value_or(0));
}

std::string Formulas::value(const behaviors::Call& call) const {
  if (is_operator(call)) {
    const auto left = value(call.arguments.at(0));
    const auto right = value(call.arguments.at(1));
    if (call.name == "/") return fmt::format("now.divide({}, {})", left, right);
    if (call.name.size() > 1) return fmt::format("math.{}({}, {})", call.name, left, right);
    return fmt::format("{} {} {}", left, call.name, right);
  }
  if (std::ranges::count(script_sensors, call.name) == 0) {
    leave_out(fmt::format("A script has no sensor {}, so that reads as 0.", call.name));
    return "0";
  }
  if (call.place)
    leave_out(fmt::format("A script knows no places, so {} counts the whole map.", to_text(call)));
  return fmt::format(
      "now.{}({})", call.name,
      call.arguments.empty() ? "" : literal(units(behaviors::word(call.arguments[0]))));
}

std::string Formulas::count(const behaviors::Term& term) const {
  const auto* formula = behaviors::formula_in(term);
  return formula != nullptr ? function_of(value(*formula)) : value(term);
}

std::string Formulas::condition(const behaviors::Condition& condition) const {
  const auto side = [&](const behaviors::Operand& operand) {
    return std::visit([&](const auto& one) { return value(one); }, operand);
  };
  std::vector<std::string> alternatives;
  for (const auto& comparisons : condition.alternatives) {
    std::vector<std::string> all;
    all.reserve(comparisons.size());
    for (const auto& [left, relation, right] : comparisons) {
      const std::string sign(relation == behaviors::Relation::unequal ? "~="
                                                                      : support::name_of(relation));
      all.push_back(fmt::format("{} {} {}", side(left), sign, side(right)));
    }
    alternatives.push_back(all.empty() ? "true" : support::join(all, " and "));
  }
  return function_of(alternatives.empty() ? "false" : support::join(alternatives, " or "));
}

}  // namespace jalad::compiler
