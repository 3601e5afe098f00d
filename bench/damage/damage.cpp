#include "bench/damage/damage.h"

#include <algorithm>
#include <vector>

namespace jalad::bench {
namespace {

using namespace behaviors;

/// To between a tenth and a half.
void shrink(Term& term, support::Random& random) {
  if (auto* number = std::get_if<int>(&term))
    *number = std::max(1, *number * (10 + random.below(41)) / 100);
}

/// Another word of the same sort.
void mistarget(Term& term, support::Random& random) {
  const std::vector<std::vector<std::string>> sorts{
      {"gold", "wood"},
      {"worker", "melee", "ranged", "cavalry", "siege", "flyer"},
      {"hall", "farm", "barracks", "mill", "smithy", "tower", "stables"},
      {"all", "army", "threat", "defense", "building"},
      {"melee-damage-1", "melee-damage-2", "melee-armor-1", "ranged-damage-1", "ranged-damage-2"}};
  for (auto sort : sorts) {
    if (std::erase(sort, word(term)) == 0) continue;
    term = sort[random.below(static_cast<int>(sort.size()))];
    return;
  }
}

void change_terms(Step& step, Damage damage, support::Random& random) {
  const auto change = [&](Term& term) {
    (damage == Damage::shrink ? shrink : mistarget)(term, random);
  };
  if (auto* subgoal = std::get_if<Subgoal>(&step.what))
    std::for_each(subgoal->goal.arguments.begin(), subgoal->goal.arguments.end(), change);
  if (auto* action = std::get_if<Action>(&step.what)) {
    change(action->subject);
    if (action->up_to) change(*action->up_to);
    for (auto& share : action->group) change(share.count);
  }
}

void drop(std::vector<Step>& steps, const Step* dropped) {
  for (auto step = steps.begin(); step != steps.end(); ++step) {
    if (auto* block = std::get_if<Block>(&step->what)) drop(block->steps, dropped);
    if (&*step != dropped) continue;
    for (auto& other : steps) {
      if (std::erase(other.after, step->name) > 0)
        other.after.insert(other.after.end(), step->after.begin(), step->after.end());
    }
    steps.erase(step);
    return;
  }
}

}  // namespace

std::optional<Behavior> damaged(Behavior behavior, Damage damage, support::Random& random) {
  const auto before = behavior;
  std::vector<Step*> steps;
  for_each_step(behavior.body, [&](Step& step) {
    if (!std::holds_alternative<Block>(step.what)) steps.push_back(&step);
  });
  if (steps.empty()) return std::nullopt;
  const auto any = [&]() -> Step& { return *steps[random.below(static_cast<int>(steps.size()))]; };
  Step& step = any();
  if (damage == Damage::drop) {
    drop(behavior.body, &step);
  } else if (damage == Damage::misorder) {
    Step& other = any();
    std::swap(step.what, other.what);
    std::swap(step.cue, other.cue);
  } else {
    change_terms(step, damage, random);
  }
  return behavior != before ? std::optional(behavior) : std::nullopt;
}

}  // namespace jalad::bench
