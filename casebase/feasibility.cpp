#include "casebase/feasibility.h"

#include <fmt/core.h>

#include "behaviors/print.h"
#include "game/legality.h"

namespace jalad::casebase {
namespace {

using namespace behaviors;

/// A goal that does not measure one of its parameters takes anything for it, even a word that its
/// behavior then counts up to.
std::optional<std::string> word_for_a_number(const Behavior& behavior,
                                             const Vocabulary& vocabulary) {
  std::optional<std::string> found;
  const auto within = [&](const Call* call, const auto& again) -> void {
    if (call == nullptr || !is_operator(*call)) return;
    for (const auto& side : call->arguments) {
      if (std::holds_alternative<std::string>(side)) found = word(side);
      again(formula_in(side), again);
    }
  };
  const auto number = [&](const Term* term) {
    if (term != nullptr && std::holds_alternative<std::string>(*term)) found = word(*term);
    if (term != nullptr) within(formula_in(*term), within);
  };
  const auto numbers = [&](const Condition& condition) {
    for (const auto& all : condition.alternatives) {
      for (const auto& one : all) {
        for (const auto* side : {&one.left, &one.right}) {
          number(std::get_if<Term>(side));
          within(std::get_if<Call>(side), within);
        }
      }
    }
  };
  for (const auto* all : {&behavior.preconditions, &behavior.alive, &behavior.constraints})
    std::for_each(all->begin(), all->end(), numbers);
  for_each_step(behavior.body, [&](const Step& step) {
    if (step.cue) numbers(*step.cue);
    if (step.until) numbers(*step.until);
    if (const auto* block = std::get_if<Block>(&step.what)) {
      numbers(block->until);
      for (const auto& share : block->members) number(&share.count);
    } else if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
      for (const auto& argument : subgoal->goal.arguments) within(formula_in(argument), within);
      numbers(vocabulary.success(subgoal->goal));
      if (const auto halt = vocabulary.halt(subgoal->goal)) numbers(*halt);
    } else {
      const auto& action = std::get<Action>(step.what);
      if (action.up_to) number(&*action.up_to);
      for (const auto& share : action.group) number(&share.count);
    }
  });
  return found;
}

}  // namespace

std::optional<std::string> infeasibility(const Behavior& behavior, const Vocabulary& vocabulary,
                                         const game::View& view) {
  if (!behavior.enabled) return "it is switched off";
  if (const auto found = word_for_a_number(behavior, vocabulary))
    return fmt::format("'{}' stands where it needs a number", *found);
  for (const auto& condition : behavior.alive) {
    if (!vocabulary.holds(condition, view)) return "it needs " + to_text(condition);
  }
  // Adaptation can drop some of the steps, but not all.
  std::optional<std::string> reason;
  bool any_possible = false;
  for_each_step(behavior.body, [&](const Step& step) {
    if (std::holds_alternative<Block>(step.what)) return;
    const auto* action = std::get_if<Action>(&step.what);
    if (action == nullptr || !produces(action->verb)) {
      any_possible = true;
      return;
    }
    const auto product = view.resolve(word(action->subject));
    const bool possible = product && game::obtainable(view, *product);
    if (!possible) reason = to_text(action->subject) + " cannot be made in this game";
    any_possible |= possible;
  });
  return any_possible ? std::nullopt : reason;
}

}  // namespace jalad::casebase
