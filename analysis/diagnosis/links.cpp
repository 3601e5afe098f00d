#include "analysis/diagnosis/links.h"

#include <fmt/core.h>

#include <algorithm>

#include "behaviors/print.h"
#include "behaviors/unit_class.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;

std::string subject_of(const Call& sensor) { return Threshold{sensor}.subject(); }

/// Whether two sensors read, at least in part, the same thing.
bool overlap(const Call& a, const Call& b, const game::Rules& rules) {
  if (a == b) return true;
  if (a.name != b.name || (a.name != "count" && a.name != "enemies")) return false;
  // Defending and attacking are different jobs, whoever is fought.
  if (subject_of(a) == "threat" || subject_of(b) == "threat") return false;
  const UnitClass first(rules, subject_of(a));
  const UnitClass second(rules, subject_of(b));
  return std::any_of(rules.all().begin(), rules.all().end(), [&](game::TypeId type) {
    return first.includes(type) && second.includes(type);
  });
}

std::optional<game::TypeId> type_named(const std::string& role, const game::Rules& rules) {
  return rules.resolve(role, game::Race::human);
}

/// Whether making one of `role` is on the way to raising a count.
bool leads_to(const std::string& role, const Call& sensor, const game::Rules& rules) {
  const auto means = type_named(role, rules);
  if (!means || sensor.name != "count") return false;
  const UnitClass wanted(rules, subject_of(sensor));
  return std::any_of(rules.all().begin(), rules.all().end(), [&](game::TypeId type) {
    return wanted.includes(type) && rules.leads_to(*means, type);
  });
}

/// Whether the text alone says what a goal needs.
bool checkable(const Call& goal, const Vocabulary& vocabulary) {
  const auto sensors = sensors_in(vocabulary.success(goal));
  return std::none_of(goal.arguments.begin(), goal.arguments.end(),
                      [](const Term& term) { return std::holds_alternative<Parameter>(term); }) &&
         std::any_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
           return bool(vocabulary.sensor(sensor.name).advanced_by);
         });
}

/// Whether a step asks for a goal that `means done`. Its text does not show what that brings about.
bool is_deed(const Step& step, const Vocabulary& vocabulary) {
  const auto* subgoal = std::get_if<Subgoal>(&step.what);
  return subgoal != nullptr && vocabulary.goal(subgoal->goal.name).is_deed();
}

}  // namespace

bool supplies(const Step& step, const Call& sensor, const Vocabulary& vocabulary) {
  const auto& rules = vocabulary.rules();
  if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    const auto own = sensors_in(vocabulary.success(subgoal->goal));
    return std::any_of(own.begin(), own.end(), [&](const Call& one) {
      return overlap(one, sensor, rules) ||
             (one.name == "gatherers" && sensor == Call{"stock", one.arguments});
    });
  }
  const auto* action = std::get_if<Action>(&step.what);
  if (action == nullptr || (produces(action->verb) && !type_named(word(action->subject), rules)))
    return false;
  if (action->verb == Verb::attack) return overlap({"enemies", {action->subject}}, sensor, rules);
  return vocabulary.advances({action->verb, word(action->subject)}, sensor);
}

bool serves(const Step& step, const Condition& condition, const Vocabulary& vocabulary) {
  std::vector<std::string> made;
  if (const auto* action = std::get_if<Action>(&step.what);
      action != nullptr && produces(action->verb))
    made.push_back(word(action->subject));
  if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    for (const auto& threshold : thresholds(vocabulary.success(subgoal->goal)))
      made.push_back(threshold.subject());
  }
  const auto sensors = sensors_in(condition);
  return std::any_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
    return supplies(step, sensor, vocabulary) ||
           std::any_of(made.begin(), made.end(), [&](const std::string& role) {
             return leads_to(role, sensor, vocabulary.rules());
           });
  });
}

std::optional<long> capacity(const std::vector<Step>& steps, const Call& sensor,
                             const Vocabulary& vocabulary) {
  std::map<std::string, long> most;  // Two steps for the same thing do not add up.
  bool limited = true;
  const auto note = [&](const std::string& subject, long count) {
    most[subject] = std::max(most[subject], count);
  };
  for_each_step(steps, [&](const Step& step) {
    if (!supplies(step, sensor, vocabulary)) return;
    if (const auto* action = std::get_if<Action>(&step.what)) {
      const int* count = action->up_to ? std::get_if<int>(&*action->up_to) : nullptr;
      if (count != nullptr) note(word(action->subject), *count);
      limited = limited && count != nullptr;
      return;
    }
    bool counted = false;
    for (const auto& threshold :
         thresholds(vocabulary.success(std::get<Subgoal>(step.what).goal))) {
      if (!overlap(threshold.sensor, sensor, vocabulary.rules())) continue;
      note(threshold.subject(), threshold.amount);
      counted = true;
    }
    limited = limited && counted;
  });
  if (!limited || (sensor.name != "count" && sensor.name != "gatherers")) return std::nullopt;
  long sum = 0;
  for (const auto& entry : most) sum += entry.second;
  return sum;
}

std::optional<std::string> shortfall(const Behavior& behavior, const Vocabulary& vocabulary) {
  bool judged = checkable(behavior.goal, vocabulary);
  for_each_step(behavior.body,
                [&](const Step& step) { judged = judged && !is_deed(step, vocabulary); });
  if (!judged) return std::nullopt;
  const auto success = vocabulary.success(behavior.goal);
  bool advanced = false;
  for (const auto& sensor : sensors_in(success)) {
    for_each_step(behavior.body, [&](const Step& step) {
      advanced = advanced || supplies(step, sensor, vocabulary);
    });
  }
  if (!advanced) return "none of its steps advances " + to_text(success);
  if (success.alternatives.size() != 1) return std::nullopt;
  for (const auto& [sensor, amount] : thresholds(success)) {
    if (const auto most = capacity(behavior.body, sensor, vocabulary);
        most && *most > 0 && *most < amount)
      return fmt::format("its steps bring {} to only {} of {}", to_text(sensor), *most, amount);
  }
  return std::nullopt;
}

std::optional<std::string> stray_step(const Behavior& behavior, const Vocabulary& vocabulary) {
  const auto success = vocabulary.success(behavior.goal);
  if (!checkable(behavior.goal, vocabulary) || thresholds(success).empty()) return std::nullopt;
  std::optional<std::string> found;
  bool queued = false;  // A queue also sees to its own income and food.
  for_each_step(behavior.body, [&](const Step& step) {
    const auto* block = std::get_if<Block>(&step.what);
    queued = queued || (block != nullptr && block->flow == Flow::queue);
    const auto* action = std::get_if<Action>(&step.what);
    const bool judged = action != nullptr ? action->verb <= Verb::harvest
                                          : std::holds_alternative<Subgoal>(step.what) &&
                                                !is_deed(step, vocabulary);
    if (!found && judged && !serves(step, success, vocabulary)) found = headline({step.what});
  });
  return queued ? std::nullopt : found;
}

}  // namespace jalad::diagnosis
