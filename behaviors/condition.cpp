#include "behaviors/condition.h"

#include "game/basics.h"

namespace jalad::behaviors {
namespace {

void add_sensors(const Call& call, std::vector<Call>& found) {
  if (!is_operator(call)) return found.push_back(call);
  for (const auto& side : call.arguments) {
    if (const auto* formula = formula_in(side)) add_sensors(*formula, found);
  }
}

void add_sensors(const Operand& operand, std::vector<Call>& found) {
  const auto* term = std::get_if<Term>(&operand);
  if (const auto* call = term != nullptr ? formula_in(*term) : &std::get<Call>(operand))
    add_sensors(*call, found);
}

}  // namespace

bool Parameter::operator==(const Parameter& other) const {
  return name == other.name && formula == other.formula;
}

bool is_operator(const Call& call) {
  return call.arguments.size() == 2 &&
         (call.name == "min" || call.name == "max" || call.name.find_first_of("+-*/") == 0);
}

int calculate(const std::string& operation, int left, int right) {
  const long a = left;
  const long b = right;
  const long result = operation == "+"     ? a + b
                      : operation == "-"   ? a - b
                      : operation == "*"   ? a * b
                      : operation == "min" ? std::min(a, b)
                      : operation == "max" ? std::max(a, b)
                      : b != 0             ? a / b
                                           : 0;
  return static_cast<int>(std::clamp<long>(result, -game::largest_number, game::largest_number));
}

Term as_term(Operand operand) {
  if (auto* term = std::get_if<Term>(&operand)) return std::move(*term);
  return Parameter{"", {std::get<Call>(std::move(operand))}};
}

const Call* formula_in(const Term& term) {
  const auto* parameter = std::get_if<Parameter>(&term);
  return parameter != nullptr && !parameter->formula.empty() ? parameter->formula.data() : nullptr;
}

Call without_formulas(Call goal) {
  std::replace_if(goal.arguments.begin(), goal.arguments.end(), formula_in, Term(1));
  return goal;
}

bool compare(int left, Relation relation, int right) {
  switch (relation) {
    case Relation::less: return left < right;
    case Relation::at_most: return left <= right;
    case Relation::equal: return left == right;
    case Relation::unequal: return left != right;
    case Relation::at_least: return left >= right;
    default: return left > right;
  }
}

std::string Threshold::subject() const {
  return sensor.arguments.empty() ? "" : word(sensor.arguments[0]);
}

Condition at_least(const std::vector<Threshold>& thresholds) {
  Condition condition;
  auto& all = condition.alternatives.emplace_back();
  for (const auto& [sensor, amount] : thresholds)
    all.push_back({sensor, Relation::at_least, Term(amount)});
  return condition;
}

std::vector<Threshold> thresholds(const Condition& condition) {
  std::vector<Threshold> found;
  if (condition.alternatives.empty()) return found;
  for (const auto& [left, relation, right] : condition.alternatives[0]) {
    const auto* sensor = std::get_if<Call>(&left);
    const auto* amount = std::get_if<int>(std::get_if<Term>(&right));
    if (sensor == nullptr || amount == nullptr || is_operator(*sensor)) continue;
    if (relation == Relation::greater) found.push_back({*sensor, *amount + 1});
    if (relation == Relation::at_least || (relation == Relation::equal && *amount > 0))
      found.push_back({*sensor, *amount});
  }
  return found;
}

std::vector<Call> sensors_in(const Condition& condition) {
  std::vector<Call> found;
  for (const auto& alternative : condition.alternatives) {
    for (const auto& comparison : alternative) {
      add_sensors(comparison.left, found);
      add_sensors(comparison.right, found);
    }
  }
  return found;
}

std::vector<Call> sensors_in(const Operand& operand) {
  std::vector<Call> found;
  add_sensors(operand, found);
  return found;
}

void bind(Term& term, const Bindings& bindings) {
  auto* parameter = std::get_if<Parameter>(&term);
  if (parameter == nullptr) return;
  if (!parameter->formula.empty()) return behaviors::bind(parameter->formula[0], bindings);
  if (const auto found = bindings.find(parameter->name); found != bindings.end())
    term = found->second;
}

void bind(Call& call, const Bindings& bindings) {
  for (auto& argument : call.arguments) behaviors::bind(argument, bindings);
}

void bind(Condition& condition, const Bindings& bindings) {
  for (auto& alternative : condition.alternatives) {
    for (auto& comparison : alternative) {
      for (auto* operand : {&comparison.left, &comparison.right}) {
        std::visit([&](auto& part) { behaviors::bind(part, bindings); }, *operand);
      }
    }
  }
}

const std::string& word(const Term& term) {
  static const std::string none;
  const auto* text = std::get_if<std::string>(&term);
  return text != nullptr ? *text : none;
}

}  // namespace jalad::behaviors
