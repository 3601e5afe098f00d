#include "analysis/diagnosis/editing.h"

#include <algorithm>

#include "adaptation/derived.h"
#include "analysis/diagnosis/links.h"
#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "support/fields.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;
using Steps = std::vector<Step>;

/// Whether two steps are the same but for their numbers and clauses.
bool alike(const Step& a, const Step& b) {
  if (const auto* first = std::get_if<Subgoal>(&a.what)) {
    const auto* second = std::get_if<Subgoal>(&b.what);
    return second != nullptr && match(first->goal, second->goal);
  }
  const auto* first = std::get_if<Action>(&a.what);
  const auto* second = std::get_if<Action>(&b.what);
  return first != nullptr && second != nullptr && first->verb == second->verb &&
         (first->subject == second->subject || std::holds_alternative<Parameter>(first->subject));
}

void scale(Term& term, long numerator, long denominator = 100) {
  if (auto* number = std::get_if<int>(&term))
    *number = static_cast<int>(
        std::clamp<long>((*number * numerator + denominator - 1) / denominator, 0, 1'000'000));
}

class Editor {
 public:
  Editor(Behavior& behavior, const Remedy& remedy, const Vocabulary& vocabulary)
      : behavior_(behavior), remedy_(remedy), vocabulary_(vocabulary) {}

  /// False if it does not fit.
  bool apply(const Edit& edit) {
    using Kind = Edit::Kind;
    auto& body = behavior_.body;
    const auto steps = bound(edit.steps);
    switch (edit.kind) {
      case Kind::insert_first: body.insert(body.begin(), steps.begin(), steps.end()); return true;
      case Kind::insert_last: body.insert(body.end(), steps.begin(), steps.end()); return true;
      case Kind::insert_alongside: return add_alongside(steps);
      case Kind::replace_steps: body = steps; return true;
      case Kind::remove_strays: return remove_strays(body);
      case Kind::parallelize_all: return parallelize_all();
      case Kind::remove_condition: return take_condition().has_value();
      case Kind::supply_condition: return supply_condition();
      case Kind::supply_goal: return supply_goal();
      default: return find_step() && apply_to_step(edit, steps);
    }
  }

 private:
  [[nodiscard]] Steps bound(Steps steps) const {
    auto numbers = remedy_.numbers;
    for (const auto& argument : behavior_.goal.arguments) {
      if (word(argument).empty()) numbers.emplace(goal_number, argument);
    }
    Behavior holder{.body = std::move(steps)};
    behaviors::bind(holder, numbers);
    return holder.body;
  }

  void search(Steps& steps, Flow flow, const std::function<bool(const Step&)>& wanted) {
    for (std::size_t i = 0; i < steps.size() && siblings_ == nullptr; ++i) {
      if (wanted(steps[i])) std::tie(siblings_, place_, flow_) = std::tuple(&steps, i, flow);
      if (auto* block = std::get_if<Block>(&steps[i].what))
        search(block->steps, block->flow, wanted);
    }
  }

  bool find_step() {
    siblings_ = nullptr;
    if (!remedy_.step) return false;
    const auto ran = parse_headline(*remedy_.step, vocabulary_);
    search(behavior_.body, Flow::sequence, [&](const Step& step) { return step.what == ran.what; });
    search(behavior_.body, Flow::sequence, [&](const Step& step) { return alike(step, ran); });
    return siblings_ != nullptr;
  }

  /// Takes a step out. Those that waited for it wait for what it did.
  static Step take(Steps& siblings, std::size_t place) {
    auto step = std::move(siblings[place]);
    siblings.erase(siblings.begin() + static_cast<long>(place));
    for (auto& other : siblings) {
      if (std::erase(other.after, step.name) == 0) continue;
      for (const auto& name : step.after) {
        if (!game::contains(other.after, name)) other.after.push_back(name);
      }
    }
    return step;
  }

  bool apply_to_step(const Edit& edit, Steps steps) {
    using Kind = Edit::Kind;
    auto& siblings = *siblings_;
    Step& step = siblings[place_];
    auto* action = std::get_if<Action>(&step.what);
    switch (edit.kind) {
      case Kind::insert_before:
        steps.push_back({step.what});
        step.what = Block{Flow::sequence, std::move(steps)};
        return true;
      case Kind::replace_step:
        step.what =
            steps.size() == 1 && !steps[0].cue ? steps[0].what : Block{Flow::sequence, steps};
        return true;
      case Kind::remove_step: take(siblings, place_); return true;
      case Kind::remove_cue: step.cue.reset(); return true;
      case Kind::remove_site:
        if (action == nullptr || action->verb != Verb::build) return true;
        action->site.reset();
        action->place.reset();
        action->across = false;
        return true;
      case Kind::move_first:
      case Kind::parallelize_step: {
        step.after.clear();
        if (flow_ == Flow::parallel && edit.kind == Kind::parallelize_step) return true;
        if (flow_ == Flow::repeat || flow_ > Flow::queue) return false;
        auto moved = take(siblings, place_);
        if (edit.kind == Kind::parallelize_step) return add_alongside({std::move(moved)});
        behavior_.body.insert(behavior_.body.begin(), std::move(moved));
        return true;
      }
      case Kind::move_last: {
        if (place_ + 1 == siblings.size()) return false;
        auto moved = take(siblings, place_);
        siblings.push_back(std::move(moved));
        return true;
      }
      default: scale_step(edit, step); return true;
    }
  }

  static void scale_step(const Edit& edit, Step& step) {
    auto* action = std::get_if<Action>(&step.what);
    if (edit.kind == Edit::Kind::scale_cue && step.cue) {
      for (auto& alternative : step.cue->alternatives) {
        for (auto& comparison : alternative) {
          if (auto* term = std::get_if<Term>(&comparison.right)) scale(*term, edit.percent);
        }
      }
    } else if (auto* block = std::get_if<Block>(&step.what);
               edit.kind == Edit::Kind::scale_group && block != nullptr) {
      for (auto& share : block->members) scale(share.count, edit.percent);
    } else if (edit.kind == Edit::Kind::scale_group && action != nullptr) {
      for (auto& share : action->group) scale(share.count, edit.percent);
      if (!action->reinforce) return;
      Term size = *action->reinforce;
      scale(size, edit.percent);
      action->reinforce = std::get<int>(size);
    } else if (edit.kind == Edit::Kind::scale_count) {
      if (action != nullptr && action->up_to) scale(*action->up_to, edit.percent);
      if (auto* subgoal = std::get_if<Subgoal>(&step.what)) {
        for (auto& argument : subgoal->goal.arguments) scale(argument, edit.percent);
      }
    }
  }

  /// Makes the body one parallel block, and gives its steps.
  Steps& branches() {
    auto& body = behavior_.body;
    const auto* only = body.size() == 1 ? std::get_if<Block>(&body[0].what) : nullptr;
    if (only == nullptr || only->flow != Flow::parallel || body[0].cue)
      body = {
          {Block{Flow::parallel, body.size() > 1 ? Steps{{Block{Flow::sequence, body}}} : body}}};
    return std::get<Block>(body[0].what).steps;
  }

  bool add_alongside(const Steps& steps) {
    bool known = false;
    for_each_step(behavior_.body, [&](const Step& step) {
      known = known || (steps.size() == 1 && step.what == steps[0].what);
    });
    if (known) return false;
    auto& all = branches();
    all.insert(all.end(), steps.begin(), steps.end());
    return true;
  }

  /// Leaves only the cues to say what comes when.
  bool parallelize_all() {
    bool ordered = behavior_.body.size() > 1;
    branches();
    for_each_step(behavior_.body, [&](Step& step) {
      ordered |= !std::exchange(step.after, {}).empty();
      if (auto* block = std::get_if<Block>(&step.what);
          block != nullptr && block->flow == Flow::sequence) {
        block->flow = Flow::parallel;
        ordered = true;
      }
    });
    return ordered;
  }

  /// Removes the orders that do nothing for the goal, and the blocks that this leaves empty.
  bool remove_strays(Steps& steps) {
    const auto success = vocabulary_.success(behavior_.goal);
    for (auto i = steps.size(); i-- > 0;) {
      auto* block = std::get_if<Block>(&steps[i].what);
      const auto* action = std::get_if<Action>(&steps[i].what);
      if (block != nullptr) remove_strays(block->steps);
      // An attack on some of the enemies can never finish off the rest.
      const bool partial = action != nullptr && action->verb == Verb::attack &&
                           !game::contains(sensors_in(success), Call{"enemies", {action->subject}});
      if (block != nullptr
              ? block->steps.empty()
              : action != nullptr && (partial || !serves(steps[i], success, vocabulary_)))
        take(steps, i);
    }
    return behavior_.goal != win_goal();
  }

  /// Removes the condition that failed, and gives it, with whether it has to go on holding.
  std::optional<std::pair<Condition, bool>> take_condition() {
    for (auto* list : {&behavior_.preconditions, &behavior_.alive, &behavior_.constraints}) {
      for (auto condition = list->begin(); condition != list->end(); ++condition) {
        if (to_text(*condition) != remedy_.condition) continue;
        const std::pair taken{*condition, list != &behavior_.preconditions};
        list->erase(condition);
        return taken;
      }
    }
    return std::nullopt;
  }

  /// The step that makes a threshold true, if the rules leave no choice.
  [[nodiscard]] std::optional<Step> step_for(const Threshold& need, bool maintained) const {
    const auto& [sensor, amount] = need;
    std::optional<Call> goal;
    if (sensor.name == "count")
      goal = need.subject() == "army" ? Call{"army", {amount}} : have_goal(amount, need.subject());
    if (sensor.name == "gatherers" || sensor.name == "stock")
      goal = {"gather", {sensor.arguments[0], sensor.name == "stock" ? 1 : amount}};
    if (sensor.name == "spare_food") goal = food_goal(amount);
    if (sensor.name == "reachable") goal = open_path_goal();
    return goal ? std::optional(Step{Subgoal{*goal, maintained}}) : std::nullopt;
  }

  bool supply_condition() {
    const auto taken = take_condition();
    if (!taken) return false;
    const auto& [condition, lasting] = *taken;
    Steps steps;
    for (const auto& need : thresholds(condition)) {
      if (auto step = step_for(need, lasting)) steps.push_back(std::move(*step));
    }
    if (steps.size() != condition.alternatives[0].size()) return false;
    if (lasting) return add_alongside(steps);
    behavior_.body.insert(behavior_.body.begin(), steps.begin(), steps.end());
    return true;
  }

  /// Raises the counts that fall short of the goal, and adds the orders that it lacks altogether.
  bool supply_goal() {
    const auto success = vocabulary_.success(behavior_.goal);
    for (const auto& need : thresholds(success)) {
      const auto most = capacity(behavior_.body, need.sensor, vocabulary_);
      for_each_step(behavior_.body, [&](Step& step) {
        auto* action = std::get_if<Action>(&step.what);
        if (action != nullptr && most > 0 && most < need.amount &&
            supplies(step, need.sensor, vocabulary_))
          scale(*action->up_to, need.amount, *most);
      });
    }
    const auto derived = adaptation::derive(behavior_.goal, vocabulary_, game::Race::human);
    const auto needs = thresholds(success);
    for (std::size_t i = 0; derived && i < needs.size(); ++i) {
      bool supplied = game::contains(behavior_.preconditions, at_least({needs[i]}));
      for_each_step(behavior_.body, [&](const Step& step) {
        supplied = supplied || supplies(step, needs[i].sensor, vocabulary_);
      });
      if (!supplied) behavior_.body.push_back(derived->body.at(i));
    }
    return !shortfall(behavior_, vocabulary_);
  }

  Behavior& behavior_;
  const Remedy& remedy_;
  const Vocabulary& vocabulary_;
  // Where find_step() found the step.
  Steps* siblings_ = nullptr;
  std::size_t place_ = 0;
  Flow flow_ = Flow::sequence;
};

}  // namespace

bool acts_on_step(const Fix& fix) {
  return std::any_of(fix.edits.begin(), fix.edits.end(), [](const Edit& edit) {
    using enum Edit::Kind;
    return game::contains(
        std::array{insert_before, replace_step, remove_step, remove_cue, remove_site, move_first,
                   move_last, parallelize_step, scale_count, scale_group, scale_cue},
        edit.kind);
  });
}

Attempt attempt(const Remedy& remedy, Behavior behavior, const Vocabulary& vocabulary) {
  const auto& fix = remedy.fix;
  const auto& name = remedy.behavior;
  if (!fix.goal.empty() && fix.goal != behavior.goal.name)
    return {{},
            fmt::format("it is for behaviors of {}, and {} is for {}", fix.goal, name,
                        behavior.goal.name)};
  if (!fix.subgoal.empty()) {
    const auto step = remedy.step ? parse_headline(*remedy.step, vocabulary) : Step();
    const auto* subgoal = std::get_if<Subgoal>(&step.what);
    if (subgoal == nullptr || subgoal->goal.name != fix.subgoal)
      return {{},
              fmt::format("it is for a step with the goal {}, and none is blamed", fix.subgoal)};
  }
  if (!remedy.step && acts_on_step(fix))
    return {{}, fmt::format("it changes the blamed step, and {} is blamed as a whole", name)};
  behavior.episodes.clear();
  const auto before = behavior;
  Editor editor(behavior, remedy, vocabulary);
  for (const auto& edit : fix.edits) {
    if (!editor.apply(edit))
      return {{}, fmt::format("'{}' finds nothing to do in {}", support::name_of(edit.kind), name)};
  }
  try {
    // Such as a parameter that the goal has no number for, or a step that names one that is gone.
    auto words = vocabulary;
    parse_library(to_text(behavior), name, words);
  } catch (const support::InputError& error) {
    return {{}, fmt::format("it would leave an error at {}", error.what())};
  }
  if (behavior == before) return {{}, fmt::format("it would leave {} as it is", name)};
  return {std::move(behavior)};
}

std::optional<Behavior> apply(const Remedy& remedy, Behavior behavior,
                              const Vocabulary& vocabulary) {
  return attempt(remedy, std::move(behavior), vocabulary).fixed;
}

}  // namespace jalad::diagnosis
