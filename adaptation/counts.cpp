#include "adaptation/counts.h"

#include <limits>

#include "behaviors/print.h"

namespace jalad::adaptation {
namespace {

using namespace behaviors;

struct Ratio {
  long wanted = 1;
  long shown = 1;

  void apply(Term& term) const {
    if (auto* number = std::get_if<int>(&term)) {
      *number = static_cast<int>(std::min<long>((*number * wanted + shown - 1) / shown,
                                                std::numeric_limits<int>::max() / 2));
    }
  }
};

/// Whether reaching `inner` also moves `outer`, as more archers make a larger army.
bool contributes(const Threshold& inner, const Call& outer, const Vocabulary& vocabulary) {
  if (inner.sensor == outer) return true;
  const auto& rules = vocabulary.rules();
  const auto type = rules.resolve(inner.subject(), game::Race::human);
  return inner.sensor == count_of(inner.subject()) && type && rules[*type].made_with &&
         vocabulary.advances({verb_for(rules[*type]), inner.subject()}, outer);
}

void scale_step(Step& step, const Call& sensor, Ratio ratio, const Vocabulary& vocabulary) {
  if (auto* action = std::get_if<Action>(&step.what)) {
    if (action->up_to && vocabulary.advances({action->verb, word(action->subject)}, sensor))
      ratio.apply(*action->up_to);
  }
  auto* subgoal = std::get_if<Subgoal>(&step.what);
  if (subgoal == nullptr) return;
  const auto before = thresholds(vocabulary.success(subgoal->goal));
  for (auto& argument : subgoal->goal.arguments) {
    const Term original = argument;
    ratio.apply(argument);
    const auto after = thresholds(vocabulary.success(subgoal->goal));
    bool relevant = false;
    for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
      relevant |= after[i].amount != before[i].amount && contributes(after[i], sensor, vocabulary);
    }
    if (!relevant) argument = original;
  }
}

}  // namespace

void scale_counts(Behavior& behavior, const Call& goal, const Vocabulary& vocabulary,
                  Changes& changes) {
  const auto shown = thresholds(vocabulary.success(behavior.goal));
  const auto wanted = thresholds(vocabulary.success(goal));
  behavior.goal = goal;
  for (std::size_t i = 0; i < std::min(shown.size(), wanted.size()); ++i) {
    if (shown[i].amount == wanted[i].amount || shown[i].amount <= 0) continue;
    for_each_step(behavior.body, [&](Step& step) {
      const auto before = headline(step);
      scale_step(step, shown[i].sensor, {wanted[i].amount, shown[i].amount}, vocabulary);
      if (const auto after = headline(step); after != before)
        changes.push_back(fmt::format("changed '{}' to '{}'", before, after));
    });
  }
}

}  // namespace jalad::adaptation
