#include "adaptation/structure.h"

#include <map>

#include "adaptation/prerequisites.h"
#include "behaviors/print.h"
#include "game/legality.h"

namespace jalad::adaptation {
namespace {

using namespace behaviors;
using game::TypeId;

/// A step that brings our count of one type up to a number.
struct Maker {
  Step* step = nullptr;
  TypeId product{};
  std::optional<int> count;  ///< Absent for "one more".
  bool permanent = false;    ///< Wanted again whenever its result is used up.
  bool optional = false;     ///< Its step has a use even if this cannot be made.
  bool dropped = false;
};

void find_makers(std::vector<Step>& steps, bool repeated, const Vocabulary& vocabulary,
                 const game::View& view, std::vector<Maker>& makers) {
  for (auto& step : steps) {
    if (auto* block = std::get_if<Block>(&step.what)) {
      find_makers(block->steps,
                  repeated || block->flow == Flow::repeat || block->flow == Flow::choice,
                  vocabulary, view, makers);
    } else if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
      const auto success = vocabulary.success(subgoal->goal);
      const auto needs = thresholds(success);
      for (const auto& need : needs) {
        const auto product = view.resolve(need.subject());
        const bool permanent = repeated || subgoal->maintained || success != at_least({need});
        if (product && need.sensor == count_of(need.subject()))
          makers.push_back({&step, *product, need.amount, permanent,
                            subgoal->maintained || success.alternatives.size() > 1});
      }
    } else if (const auto& action = std::get<Action>(step.what); produces(action.verb)) {
      const auto product = view.resolve(word(action.subject));
      const int* count = action.up_to ? std::get_if<int>(&*action.up_to) : nullptr;
      if (product)
        makers.push_back(
            {&step, *product, count != nullptr ? std::optional(*count) : std::nullopt, repeated});
    }
  }
}

/// Whether `first` helps the preconditions of `second`. A second barracks is there for its own
/// sake.
bool helps(const Maker& first, const Maker& second, const game::Rules& rules) {
  const auto& needs = rules.needs(second.product);
  return first.count == 1 && (game::contains(rules.makers(second.product), first.product) ||
                              std::any_of(needs.begin(), needs.end(), [&](const auto& choice) {
                                return game::contains(choice, first.product);
                              }));
}

void mark_dropped(std::vector<Maker>& makers, const Condition& success,
                  const Vocabulary& vocabulary, const game::View& view, Changes& changes) {
  const auto drop = [&](Maker& maker, const char* reason) {
    maker.dropped = true;
    changes.push_back(fmt::format("dropped '{}': {}", headline(*maker.step), reason));
  };
  for (auto& maker : makers) {
    const bool holds = maker.count && view.count(maker.product) >= *maker.count;
    if (!maker.permanent && holds) {
      drop(maker, "its result holds");
    } else if (!maker.optional && !holds && !game::obtainable(view, maker.product)) {
      drop(maker, "it cannot be made in this game");
    }
  }
  const auto& rules = view.rules();
  // Backwards, so that a chain of helpers falls in one pass.
  for (auto helper = makers.rbegin(); helper != makers.rend(); ++helper) {
    const auto& type = rules[helper->product];
    if (helper->dropped || helper->permanent || !type.made_with || !type.stores.empty() ||
        type.is_worker() ||
        vocabulary.advances({verb_for(type), rules.role_of(helper->product)}, success))
      continue;
    int served = 0;
    int needed = 0;
    for (const auto& other : makers) {
      if (helps(*helper, other, rules)) ++(other.dropped ? served : needed);
    }
    if (served > 0 && needed == 0) drop(*helper, "it served only steps that were dropped");
  }
}

/// Where this game cannot give one kind of soldier, the other kinds make up the army's size.
void make_up_the_army(const std::vector<Maker>& makers, const Condition& success,
                      const game::View& view, Changes& changes) {
  const auto needs = thresholds(success);
  if (needs.size() != 1 || needs[0].sensor != count_of("army")) return;
  bool denied = false;
  std::vector<const Maker*> kept;
  std::map<TypeId, int> greatest;
  for (const auto& maker : makers) {
    if (!view.rules()[maker.product].is_soldier() || !maker.count) continue;
    denied = denied || (maker.dropped && !game::obtainable(view, maker.product));
    if (maker.dropped || !std::holds_alternative<Action>(maker.step->what)) continue;
    kept.push_back(&maker);
    greatest[maker.product] = std::max(greatest[maker.product], *maker.count);
  }
  long planned = 0;
  for (const auto& [product, count] : greatest) planned += count;
  const long size = needs[0].amount;
  if (!denied || planned <= 0 || planned >= size) return;
  for (const Maker* maker : kept) {
    const auto before = headline(*maker->step);
    const int count = static_cast<int>((*maker->count * size + planned - 1) / planned);
    std::get<Action>(maker->step->what).up_to = count;
    changes.push_back(fmt::format("raised '{}' to {}, to make up the army", before, count));
  }
}

void supply(Step& step, std::vector<Call> goals, Changes& changes) {
  Block needs{Flow::parallel};
  for (auto& goal : goals) {
    changes.push_back(fmt::format("put {} before '{}'", to_text(goal), headline(step)));
    needs.steps.push_back({Subgoal{std::move(goal)}});
  }
  Step first = needs.steps.size() == 1 ? needs.steps[0] : Step{needs};
  step.what = Block{Flow::sequence, {std::move(first), {step.what}}};
}

void supply_steps(const std::vector<Maker>& makers, const game::View& view, Changes& changes) {
  for (const auto& maker : makers) {
    if (maker.dropped || !std::holds_alternative<Action>(maker.step->what)) continue;
    auto missing = prerequisites(maker.product, view);
    std::erase_if(missing, [&](const Call& goal) {
      return std::any_of(makers.begin(), makers.end(), [&](const Maker& other) {
        return !other.dropped && other.product == view.resolve(word(goal.arguments[1]));
      });
    });
    if (!missing.empty()) supply(*maker.step, std::move(missing), changes);
  }
}

/// An unmet precondition that only asks for units becomes subgoals.
void supply_preconditions(Behavior& behavior, const Vocabulary& vocabulary, const game::View& view,
                          Changes& changes) {
  Block needs{Flow::parallel};
  std::erase_if(behavior.preconditions, [&](const Condition& condition) {
    const auto parts = thresholds(condition);
    const auto makeable = [&](const Threshold& part) {
      return part.sensor == count_of(part.subject()) && view.resolve(part.subject());
    };
    if (vocabulary.holds(condition, view) || condition != at_least(parts) ||
        !std::all_of(parts.begin(), parts.end(), makeable))
      return false;
    for (const auto& part : parts)
      needs.steps.push_back({Subgoal{have_goal(part.amount, part.subject())}});
    changes.push_back(fmt::format("made subgoals of the precondition {}", to_text(condition)));
    return true;
  });
  if (!needs.steps.empty())
    behavior.body.insert(behavior.body.begin(),
                         needs.steps.size() == 1 ? needs.steps[0] : Step{needs});
}

/// Removes empty blocks, except those that other steps may wait for by name.
void tidy(std::vector<Step>& steps) {
  for (auto& step : steps) {
    if (auto* block = std::get_if<Block>(&step.what)) tidy(block->steps);
  }
  std::erase_if(steps, [](const Step& step) {
    const auto* block = std::get_if<Block>(&step.what);
    return block != nullptr && block->steps.empty() && block->flow != Flow::repeat &&
           step.name.empty();
  });
}

}  // namespace

void adapt_structure(Behavior& behavior, const Vocabulary& vocabulary, const game::View& view,
                     Changes& changes) {
  std::vector<Maker> makers;
  find_makers(behavior.body, false, vocabulary, view, makers);
  const auto success = vocabulary.success(behavior.goal);
  mark_dropped(makers, success, vocabulary, view, changes);
  make_up_the_army(makers, success, view, changes);
  supply_steps(makers, view, changes);
  for (const auto& maker : makers) {
    if (!maker.dropped) continue;
    maker.step->what = Block();
    maker.step->cue.reset();
  }
  tidy(behavior.body);
  supply_preconditions(behavior, vocabulary, view, changes);
}

}  // namespace jalad::adaptation
