#include "behaviors/condition.h"

namespace jalad::behaviors {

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
    if (sensor == nullptr || amount == nullptr) continue;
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
      for (const auto* operand : {&comparison.left, &comparison.right}) {
        if (const auto* sensor = std::get_if<Call>(operand)) found.push_back(*sensor);
      }
    }
  }
  return found;
}

void bind(Term& term, const Bindings& bindings) {
  const auto* parameter = std::get_if<Parameter>(&term);
  if (parameter == nullptr) return;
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
