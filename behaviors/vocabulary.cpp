#include "behaviors/vocabulary.h"

#include "behaviors/parse.h"
#include "game/landmarks.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/registry.h"

namespace jalad::behaviors {
namespace {

template <class Value>
const Value& entry_of(const support::NameMap<Value>& known, const std::string& name,
                      const char* what) {
  const Value* found = known.find(name);
  return found != nullptr ? *found : support::look_up(known.all(), name, what);
}

const std::string& argument_of(const Call& sensor) {
  static const std::string none;
  return sensor.arguments.empty() ? none : word(sensor.arguments[0]);
}

Condition filled(Condition condition, const Goal& definition, const Call& goal) {
  Bindings bindings;
  for (std::size_t i = 0; i < goal.arguments.size(); ++i)
    bindings[definition.parameters.at(i)] = goal.arguments[i];
  behaviors::bind(condition, bindings);
  return condition;
}

}  // namespace

Vocabulary::Vocabulary(const game::Rules& rules) : rules_(&rules) {
  for (auto& sensor : standard_sensors()) add(std::move(sensor));
  for (const auto& goal : read_library(support::bundled("data/goals.jalad"), *this).goals) {
    // Release 1 had none of these, so an author's goal can have the name.
    if (goal.is_deed() || goal.name == "fleet") yielding_.insert(goal.name);
  }
}

void Vocabulary::add(Sensor sensor) {
  auto& entry = sensors_[sensor.name];
  entry = std::move(sensor);
}

void Vocabulary::add(const Goal& goal) {
  if (const Goal* known = goals_.find(goal.name);
      known == nullptr || (*known != goal && yielding_.erase(goal.name) > 0)) {
    goals_[goal.name] = goal;
  } else if (*known != goal) {
    throw support::InputError(
        "the goal '{}' is already defined in another way; give this one a new name", goal.name);
  }
}

void Vocabulary::remove_goal(const std::string& name) {
  Vocabulary kept(*rules_);
  for (const auto& [other, goal] : goals()) {
    if (other != name) kept.add(goal);
  }
  goals_ = std::move(kept.goals_);
  yielding_ = std::move(kept.yielding_);
}

const Sensor& Vocabulary::sensor(const std::string& name) const {
  return entry_of(sensors_, name, "sensor");
}
const Goal& Vocabulary::goal(const std::string& name) const {
  return entry_of(goals_, name, "goal");
}

Condition Vocabulary::success(const Call& goal) const {
  const auto& definition = this->goal(goal.name);
  return filled(definition.success, definition, goal);
}

std::optional<Condition> Vocabulary::halt(const Call& goal) const {
  const auto& definition = this->goal(goal.name);
  return definition.unless ? std::optional(filled(*definition.unless, definition, goal))
                           : std::nullopt;
}

int Vocabulary::value(const Call& call, const game::View& view, const Party* party) const {
  if (is_operator(call))
    return calculate(call.name, number(call.arguments[0], view, party),
                     number(call.arguments[1], view, party));
  const auto& meter = sensor(call.name);
  if (party != nullptr && meter.of_party) return meter.of_party(view, *party);
  if (!call.place || !meter.counted) return meter.read(view, argument_of(call));
  const auto units = meter.counted(view, argument_of(call));
  if (units.empty()) return 0;
  const game::Box place{game::Landmarks(view).locate(*call.place).tile};
  return game::count_if(units, [&](const game::Unit& unit) {
    return in_reach(view.box(unit), place, call.place->radius);
  });
}

int Vocabulary::value(const Operand& operand, const game::View& view, const Party* party) const {
  const auto* call = std::get_if<Call>(&operand);
  return call != nullptr ? value(*call, view, party) : number(std::get<Term>(operand), view, party);
}

int Vocabulary::number(const Term& term, const game::View& view, const Party* party) const {
  const auto* formula = formula_in(term);
  return formula != nullptr ? value(*formula, view, party) : std::get<int>(term);
}

int Vocabulary::read_sensor(const Call& call, const game::View& view) const {
  return value(call, view, nullptr);
}

int Vocabulary::read(const Operand& operand, const game::View& view) const {
  return value(operand, view, nullptr);
}

bool Vocabulary::holds(const Condition& condition, const game::View& view) const {
  return holds_for(nullptr, condition, view);
}

bool Vocabulary::holds_for(const Party* party, const Condition& condition,
                           const game::View& view) const {
  const auto one_holds = [&](const Comparison& one) {
    return compare(value(one.left, view, party), one.relation, value(one.right, view, party));
  };
  return std::any_of(
      condition.alternatives.begin(), condition.alternatives.end(),
      [&](const auto& all) { return std::all_of(all.begin(), all.end(), one_holds); });
}

bool Vocabulary::advances(const Aim& aim, const Call& sensor) const {
  const auto& test = this->sensor(sensor.name).advanced_by;
  return test && test(*rules_, argument_of(sensor), aim);
}

bool Vocabulary::advances(const Aim& aim, const Condition& condition) const {
  const auto sensors = sensors_in(condition);
  return std::any_of(sensors.begin(), sensors.end(),
                     [&](const Call& sensor) { return advances(aim, sensor); });
}

Call win_goal() { return {"win"}; }
Call have_goal(int count, const std::string& role) { return {"have", {count, role}}; }
Call gather_goal(game::Resource resource, int workers) {
  return {"gather", {support::name_of(resource), workers}};
}
Call food_goal(int spare) { return {"food", {spare}}; }
Call open_path_goal() { return {"open_path"}; }
Call count_of(const std::string& units) { return {"count", {units}}; }

}  // namespace jalad::behaviors
