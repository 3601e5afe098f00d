#include "analysis/compiler/translation.h"

#include <span>

#include "analysis/compiler/orders.h"
#include "behaviors/print.h"
#include "support/error.h"
#include "support/fields.h"

namespace jalad::compiler {
namespace {

using namespace behaviors;

constexpr int most_steps = 5000;
/// Lua refuses tables that are nested 200 deep, and a step can take three.
constexpr int deepest = 50;

bool reads_only(const Condition& condition, std::string_view sensor) {
  return std::ranges::all_of(sensors_in(condition),
                             [&](const Call& call) { return call.name == sensor; });
}

/// The steps as one.
LuaStep as_one(std::vector<LuaStep> steps) {
  return steps.size() == 1 ? std::move(steps[0]) : LuaStep{"sequence", "", {}, std::move(steps)};
}

bool any_attack(const std::vector<LuaStep>& steps) {
  return std::ranges::any_of(
      steps, [](const LuaStep& step) { return step.verb == "attack" || any_attack(step.inner); });
}

class Translator {
 public:
  Translator(const casebase::Snapshot& cases, const Behavior& plan,
             std::vector<std::string>& left_out)
      : cases_(cases),
        plan_(plan),
        left_out_(left_out),
        formulas_{cases.vocabulary.rules(), [this](const auto& what) { leave_out(what); }} {}

  LuaStep run(const ChosenPlan& chosen) {
    LuaStep win{"win", "", {}, {as_one(body_of(plan_))}, plan_.name};
    for (const auto& [name, goal] : cases_.vocabulary.goals()) {
      if (auto lua = reaction(goal)) win.inner.push_back(std::move(*lua));
    }
    win.set("least_gold", std::to_string(chosen.least_gold));
    if (!chosen.across.empty()) win.set("across", literal(chosen.across));
    bool late_hall = false;
    for_each_step(plan_.body, [&](const Step& step) {
      const auto* action = std::get_if<Action>(&step.what);
      late_hall |= action != nullptr && action->verb == Verb::build &&
                   formulas_.units(word(action->subject)) == "hall" && action->up_to == Term(1);
    });
    if (late_hall) win.set("late_hall", "true");
    return win;
  }

 private:
  void leave_out(const std::string& what) {
    const auto sentence = busy_.empty() ? what : fmt::format("{}: {}", busy_.back(), what);
    if (!game::contains(left_out_, sentence)) left_out_.push_back(sentence);
  }

  /// A script sees to the prerequisites of its orders in any case.
  [[nodiscard]] bool implied(const Threshold& need, const Behavior& behavior) const {
    const auto& rules = formulas_.rules;
    const auto means = rules.resolve(need.subject(), game::Race::human);
    bool found = false;
    for_each_step(behavior.body, [&](const Step& step) {
      const auto* action = std::get_if<Action>(&step.what);
      if (action == nullptr || !produces(action->verb) || !means) return;
      const auto product = rules.resolve(word(action->subject), game::Race::human);
      found |= product && rules.leads_to(*means, *product);
    });
    return found && need.amount == 1;
  }

  [[nodiscard]] std::vector<Step> requirements(const Behavior& behavior) const {
    std::vector<Step> steps;
    for (const auto& condition : behavior.preconditions) {
      std::size_t supplied = 0;
      for (const auto& need : thresholds(condition)) {
        const auto type = formulas_.rules.resolve(need.subject(), game::Race::human);
        if (need.sensor.name != "count" || !type || !formulas_.rules[*type].made_with ||
            condition.alternatives.size() > 1)
          continue;
        ++supplied;
        if (!implied(need, behavior))
          steps.push_back({Subgoal{have_goal(need.amount, need.subject())}});
      }
      if (supplied < condition.alternatives.at(0).size())
        steps.push_back({.what = Action{Verb::wait}, .until = condition});
    }
    return steps;
  }

  std::vector<LuaStep> body_of(const Behavior& behavior) {
    busy_.push_back(behavior.name);
    auto steps = requirements(behavior);
    steps.insert(steps.end(), behavior.body.begin(), behavior.body.end());
    if (!behavior.importance.empty()) leave_out("A script suspends no goal for its importance.");
    auto body = each_of(steps);
    busy_.pop_back();
    return body;
  }

  /// The first behavior, or while its `alive` does not hold, the next.
  std::vector<LuaStep> first_alive(std::span<const Behavior> behaviors) {
    if (behaviors.empty()) return {};
    auto body = body_of(behaviors[0]);
    for (const auto& alive : behaviors[0].alive) {
      // Every learned building has this one, without which nothing can be built anyway.
      if (to_text(alive) == "count(worker) >= 1 or count(hall) >= 1") continue;
      LuaStep choice{"either", "", {}, {as_one(std::move(body))}};
      choice.set("alive", formulas_.condition(alive));
      if (auto others = first_alive(behaviors.subspan(1)); !others.empty()) {
        choice.inner.push_back(as_one(std::move(others)));
        choice.inner.back().note = behaviors[1].name;
      }
      body = {std::move(choice)};
    }
    return body;
  }

  LuaStep goal_step(const char* verb, const Call& call, const std::vector<Behavior>& behaviors) {
    const auto& goal = cases_.vocabulary.goal(call.name);
    LuaStep lua{verb, to_text(call), {}, first_alive(behaviors), behaviors.at(0).name};
    if (goal.priority > 0) lua.set("priority", std::to_string(goal.priority));
    if (!goal.is_deed()) lua.set("met", formulas_.condition(cases_.vocabulary.success(call)));
    if (const auto halt = cases_.vocabulary.halt(call))
      lua.set("unless", formulas_.condition(*halt));
    if (goal.within) lua.set("within", std::to_string(goal.within->count()));
    return lua;
  }

  std::optional<LuaStep> reaction(const Goal& goal) {
    if (!goal.when) return std::nullopt;
    const auto behaviors = behaviors_for(cases_, {goal.name}, plan_.demonstration, {});
    if (behaviors.empty()) return std::nullopt;
    if (reads_only(*goal.when, "unlocated")) {
      leave_out(goal.name + ": a computer player sees through the fog, so it does not scout.");
      return std::nullopt;
    }
    auto lua = goal_step("when", {goal.name}, behaviors);
    lua.fields.insert(lua.fields.begin(), {"holds", formulas_.condition(*goal.when)});
    if (goal.importance > 0) lua.set("urgent", "true");
    return lua.inner.empty() ? std::nullopt : std::optional(std::move(lua));
  }

  /// Whether the goal says no more than its one order does.
  [[nodiscard]] bool is_its_order(const Subgoal& subgoal, const LuaStep& lua) const {
    const auto& goal = cases_.vocabulary.goal(subgoal.goal.name);
    if (lua.inner.size() != 1 || goal.is_deed() || goal.unless || goal.within) return false;
    const auto& order = lua.inner[0];
    if (order.has("cue") || order.has("ends")) return false;
    if (order.verb == "harvest") return reads_only(goal.success, "gatherers");
    return !subgoal.maintained && (goal.name == "have" || goal.name == "research") &&
           order.subject == formulas_.units(word(subgoal.goal.arguments.back())) &&
           (order.has("up_to") || order.verb == "research");
  }

  std::optional<LuaStep> subgoal_step(const Subgoal& subgoal) {
    const auto behaviors = behaviors_for(cases_, subgoal.goal, plan_.demonstration, busy_);
    if (behaviors.empty()) {
      leave_out(fmt::format("There is no behavior for {}.", to_text(subgoal.goal)));
      return std::nullopt;
    }
    auto lua = goal_step(subgoal.maintained ? "maintain" : "achieve", subgoal.goal, behaviors);
    if (lua.inner.empty()) return std::nullopt;
    if (!is_its_order(subgoal, lua)) return lua;
    auto order = std::move(lua.inner[0]);
    std::erase_if(order.fields, [](const auto& field) { return field.first == "as"; });
    return order;
  }

  std::optional<LuaStep> block_step(const Block& block) {
    LuaStep lua{std::string(support::name_of(block.flow))};
    if (block.flow == Flow::choice) {
      lua.set("holds", formulas_.condition(block.until));
      lua.inner.push_back(as_one(each_of(branch(block, true))));
      if (auto other = each_of(branch(block, false)); !other.empty())
        lua.inner.push_back(as_one(std::move(other)));
      return lua;
    }
    lua.inner = each_of(block.steps);
    if (lua.inner.empty() || (block.flow == Flow::group && !any_attack(lua.inner)))
      return std::nullopt;
    if (block.flow == Flow::group) lua.set("with", group_of(block.members, formulas_));
    if (block.times > 0) {
      lua.set("times", std::to_string(block.times));
    } else if (block.flow == Flow::repeat) {
      lua.set("ends", formulas_.condition(block.until));
    }
    return lua;
  }

  std::optional<LuaStep> step_of(const Step& step) {
    if (++steps_ > most_steps || ++depth_ > deepest) {
      throw support::InputError(
          "{}: a script can have at most {} steps, {} within each other; simplify the plan",
          plan_.name, most_steps, deepest);
    }
    const auto* subgoal = std::get_if<Subgoal>(&step.what);
    const auto* block = std::get_if<Block>(&step.what);
    auto lua = subgoal != nullptr ? subgoal_step(*subgoal)
               : block != nullptr ? block_step(*block)
                                  : translate_order(step, formulas_);
    --depth_;
    // The steps after one that is left out still wait for what it waited for.
    if (!lua && !step.name.empty() && !step.after.empty()) lua = LuaStep{"sequence"};
    if (!lua) return lua;
    if (step.until && lua->has("ends")) lua = LuaStep{"sequence", "", {}, {std::move(*lua)}};
    if (!step.name.empty()) lua->set("as", literal(step.name));
    std::vector<std::string> after;
    after.reserve(step.after.size());
    for (const auto& name : step.after) after.push_back(literal(name));
    if (!after.empty()) lua->set("after", list_of(after));
    if (step.cue) lua->set("cue", formulas_.condition(*step.cue));
    if (step.until) lua->set("ends", formulas_.condition(*step.until));
    return lua;
  }

  std::vector<LuaStep> each_of(const std::vector<Step>& steps) {
    std::vector<LuaStep> all;
    for (const auto& step : steps) {
      if (auto lua = step_of(step)) all.push_back(std::move(*lua));
    }
    return all;
  }

  const casebase::Snapshot& cases_;
  const Behavior& plan_;
  std::vector<std::string>& left_out_;
  Formulas formulas_;
  std::vector<std::string> busy_;  // The behaviors that are being expanded, the outermost first.
  int steps_ = 0;
  int depth_ = 0;
};

}  // namespace

LuaStep translate(const casebase::Snapshot& cases, const ChosenPlan& plan,
                  std::vector<std::string>& left_out) {
  return Translator(cases, *plan.behavior, left_out).run(plan);
}

}  // namespace jalad::compiler
