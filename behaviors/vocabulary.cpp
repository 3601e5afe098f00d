#include "behaviors/vocabulary.h"

#include "behaviors/parse.h"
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
  read_library(support::bundled("data/goals.jalad"), *this);
}

void Vocabulary::add(Sensor sensor) {
  auto& entry = sensors_[sensor.name];
  entry = std::move(sensor);
}

void Vocabulary::add(const Goal& goal) {
  if (const Goal* known = goals_.find(goal.name); known == nullptr) {
    goals_[goal.name] = goal;
  } else if (*known != goal) {
    throw support::InputError(
        "the goal '{}' is already defined in another way; give this one a new name", goal.name);
  }
}

void Vocabulary::remove_goal(const std::string& name) {
  auto kept = Vocabulary(*rules_).goals_;
  for (const auto& [other, goal] : goals()) {
    if (other != name) kept[other] = goal;
  }
  goals_ = std::move(kept);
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

int Vocabulary::read_sensor(const Call& call, const game::View& view) const {
  return sensor(call.name).read(view, argument_of(call));
}

int Vocabulary::read(const Operand& operand, const game::View& view) const {
  if (const auto* call = std::get_if<Call>(&operand)) return read_sensor(*call, view);
  return std::get<int>(std::get<Term>(operand));
}

bool Vocabulary::holds(const Condition& condition, const game::View& view) const {
  return std::any_of(condition.alternatives.begin(), condition.alternatives.end(),
                     [&](const auto& all) {
                       return std::all_of(all.begin(), all.end(), [&](const Comparison& one) {
                         return compare(read(one.left, view), one.relation, read(one.right, view));
                       });
                     });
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
