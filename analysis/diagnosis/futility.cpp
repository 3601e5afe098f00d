#include "analysis/diagnosis/futility.h"

#include <algorithm>

#include "analysis/diagnosis/gist.h"
#include "analysis/diagnosis/links.h"
#include "behaviors/print.h"
#include "behaviors/unit_class.h"
#include "support/fields.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;
using game::Cycle;
using traces::Status;

/// The orders and subgoals that only the second behavior has.
std::vector<Step> new_steps(const Behavior& before, const Behavior& after) {
  std::vector<Step> old;
  for_each_step(before.body, [&](const Step& step) { old.push_back({step.what}); });
  std::vector<Step> added;
  for_each_step(after.body, [&](const Step& step) {
    const auto same = std::find(old.begin(), old.end(), Step{step.what});
    if (same != old.end()) {
      old.erase(same);
    } else if (!std::holds_alternative<Block>(step.what)) {
      added.push_back(step);
    }
  });
  return added;
}

bool only_inserts(const Fix& fix) {
  return std::all_of(fix.edits.begin(), fix.edits.end(),
                     [](const Edit& edit) { return edit.kind == Edit::Kind::insert_alongside; });
}

bool at_least_as_many(const Term& has, const Term& asked) {
  const int* first = std::get_if<int>(&has);
  const int* second = std::get_if<int>(&asked);
  return first != nullptr && second != nullptr ? *first >= *second : has == asked;
}

/// Whether one step asks for all that another does.
bool covers(const Step& has, const Step& asked) {
  if (const auto* wanted = std::get_if<Subgoal>(&asked.what)) {
    const auto* subgoal = std::get_if<Subgoal>(&has.what);
    return subgoal != nullptr && subgoal->goal.name == wanted->goal.name &&
           (subgoal->maintained || !wanted->maintained) &&
           std::equal(subgoal->goal.arguments.begin(), subgoal->goal.arguments.end(),
                      wanted->goal.arguments.begin(), wanted->goal.arguments.end(),
                      at_least_as_many);
  }
  const auto* action = std::get_if<Action>(&has.what);
  const auto& wanted = std::get<Action>(asked.what);
  if (action == nullptr || action->verb != wanted.verb || action->subject != wanted.subject)
    return false;
  if (action->up_to && wanted.up_to) return at_least_as_many(*action->up_to, *wanted.up_to);
  return !produces(wanted.verb) && *action == wanted;
}

bool was_met(const History::Node& node) {
  return std::any_of(node.changes.begin(), node.changes.end(),
                     [](const History::Change& change) { return needs_nothing(change.status); });
}

/// When a step first showed a sign of life.
std::optional<Cycle> start_of(const History::Node& node) {
  return node.changes.size() > 1 && node.changes[1].status != Status::cancelled
             ? std::optional(node.changes[1].cycle)
             : std::nullopt;
}

}  // namespace

std::vector<const History::Node*> Futility::nodes_of(const std::string& behavior) const {
  std::vector<const Node*> found;
  for (const auto& [id, node] : tree_.nodes()) {
    const Node* above = &node;
    while (above->depth > 0 && above->kind != traces::NodeKind::behavior && !raised(tree_, *above))
      above = &tree_[above->parent];
    if (above != &node && above->kind == traces::NodeKind::behavior && above->text == behavior)
      found.push_back(&node);
  }
  return found;
}

std::optional<Cycle> Futility::turn_of(const Node& node) {
  const Node& parent = tree_[node.parent];
  auto turn = start_of(parent);
  if (!turn) return start_of(node);
  turn = std::max(*turn, node.added());
  for (const Node* earlier : blockers(tree_, node, *turn, step_of_)) {
    const auto over = passed_at(tree_, *earlier);
    if (!over) return start_of(node);
    turn = std::max(*turn, *over);
  }
  return turn;
}

/// A behavior ends once its goal holds, so a step that asks for that much by itself is no limit.
bool Futility::bound_by_goal(const Node& node, const Behavior& behavior) {
  const auto& words = game_.vocabulary();
  const auto success = words.success(behavior.goal);
  const auto needs = thresholds(success);
  if (needs.size() != 1 || success != at_least(needs)) return false;
  // The step ran with its count scaled to the goal that it ran for.
  const Node* above = &node;
  while (above->kind != traces::NodeKind::behavior) above = &tree_[above->parent];
  if (above->depth == 0) return false;
  const auto* goal = std::get_if<Subgoal>(&step_of_(tree_[above->parent]).what);
  if (goal == nullptr) return false;
  const auto wanted = thresholds(words.success(goal->goal));
  return wanted.size() == 1 &&
         capacity({step_of_(node)}, wanted[0].sensor, words) >= wanted[0].amount;
}

bool Futility::idle(const Edit& edit, const Remedy& remedy, const Behavior& behavior) {
  auto runs = nodes_of(remedy.behavior);
  std::erase_if(runs, [&](const Node* node) { return node->text != remedy.step; });
  const auto always = [&](const auto& test) {
    return !runs.empty() &&
           std::all_of(runs.begin(), runs.end(), [&](const Node* node) { return test(*node); });
  };
  switch (edit.kind) {
    using Kind = Edit::Kind;
    case Kind::scale_count:
      return edit.percent > 100 && always([&](const Node& node) {
               return !was_met(node) || bound_by_goal(node, behavior);
             });
    case Kind::scale_cue:
      if (edit.percent > 100) return always([&](const Node& node) { return !turn_of(node); });
      [[fallthrough]];
    case Kind::remove_cue:
      return always([&](const Node& node) { return turn_of(node) == start_of(node); });
    case Kind::scale_group:
    case Kind::remove_site: return always([&](const Node& node) { return !turn_of(node); });
    case Kind::parallelize_step:
      // Taken out of a sequence, it also stops holding up the steps after it.
      return always([&](const Node& node) {
        const Node& block = tree_[node.parent];
        return (block.kind == traces::NodeKind::parallel || block.children.back() == node.id) &&
               turn_of(node) == node.added() && block.kind != traces::NodeKind::repeat;
      });
    default: return false;
  }
}

bool Futility::impossible(const Threshold& need) {
  const auto& words = game_.vocabulary();
  const game::View view(game_.opening(), words.rules(), game_.trace().header.slot());
  const auto& sensor = need.sensor.name;
  if (sensor == "spare_food") return obstacle_to_food(view).has_value();
  if (sensor == "gatherers") {
    const auto resource = support::find_named<game::Resource>(need.subject());
    return resource && obstacle_to_income(view, *resource, true);
  }
  if (sensor == "reachable") {
    const auto& holdups = game_.trace().holdups;
    const auto barrier = barriers_.between(view);
    return !(barrier && barrier->obstacle == Obstacle::forest) &&
           std::none_of(holdups.begin(), holdups.end(),
                        [](const Holdup& one) { return one.obstacle == Obstacle::forest; });
  }
  if (sensor != "count" || words.read_sensor(need.sensor, view) >= need.amount) return false;
  const UnitClass wanted(words.rules(), need.subject());
  const auto& all = words.rules().all();
  return std::none_of(all.begin(), all.end(), [&](game::TypeId type) {
    return wanted.includes(type) && view.resolve(words.rules().role_of(type)) == type &&
           !obstacle_to_making(view, type, true);
  });
}

bool Futility::impossible(const Step& step) {
  if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
    auto success = game_.vocabulary().success(subgoal->goal);
    auto needs = thresholds(success);
    if (subgoal->goal == open_path_goal()) needs = {{{"reachable"}, 1}};
    // Each further hall needs a mine of its own.
    const auto mines = std::count_if(
        game_.opening().units.begin(), game_.opening().units.end(),
        [&](const game::Unit& unit) { return game_.vocabulary().rules()[unit.type].is_mine(); });
    return success.alternatives.size() == 1 &&
           std::any_of(needs.begin(), needs.end(), [&](const Threshold& need) {
             return impossible(need) ||
                    (need.sensor == count_of("hall") && need.amount > std::max<long>(mines, 1));
           });
  }
  const auto& action = std::get<Action>(step.what);
  const auto& subject = word(action.subject);
  if (action.verb == Verb::cut) return impossible(Threshold{{"reachable"}, 1});
  if (action.verb == Verb::harvest) return impossible(Threshold{{"gatherers", {subject}}, 1});
  if (produces(action.verb))
    return !subject.empty() && impossible(Threshold{count_of(subject), game::largest_number});
  return !action.group.empty() &&
         std::all_of(action.group.begin(), action.group.end(), [&](const Share& share) {
           return impossible(Threshold{count_of(share.units), 1});
         });
}

bool Futility::unmanned(const Step& step) const {
  const auto* action = std::get_if<Action>(&step.what);
  if (action == nullptr || action->verb != Verb::attack) return false;
  const auto& rules = game_.vocabulary().rules();
  const auto& trace = game_.trace();
  const auto group = action->group.empty() ? std::vector<Share>{{1, "army"}} : action->group;
  return std::none_of(group.begin(), group.end(), [&](const Share& share) {
    const UnitClass wanted(rules, share.units);
    return std::any_of(trace.units.begin(), trace.units.end(), [&](const UnitEvent& unit) {
      return unit.owner == trace.header.slot() && wanted.includes(rules.id(unit.type));
    });
  });
}

bool Futility::present(const Step& step, const std::string& behavior, Cycle when) {
  const auto nodes = nodes_of(behavior);
  return std::any_of(nodes.begin(), nodes.end(), [&](const Node* node) {
    const auto start = start_of(*node);
    return start && *start <= when && covers(step_of_(*node), step);
  });
}

const char* Futility::operator()(const Remedy& remedy, const Behavior& before,
                                 const Behavior& after, Cycle when) {
  const auto& edits = remedy.fix.edits;
  if (gist(before) == gist(after) || std::all_of(edits.begin(), edits.end(), [&](const Edit& edit) {
        return idle(edit, remedy, before);
      }))
    return "it would not have changed this game";
  // Without its only attack, no plan can win.
  const auto& words = game_.vocabulary();
  if (after.goal == win_goal() && shortfall(after, words) && !shortfall(before, words))
    return "it would leave the plan without a way to win";
  const auto added = new_steps(before, after);
  // Lowering a count is worth trying even if what is counted cannot be had.
  const bool lowers =
      std::any_of(edits.begin(), edits.end(), [](const Edit& edit) { return edit.percent < 100; });
  const bool useless =
      !added.empty() && !lowers && std::all_of(added.begin(), added.end(), [&](const Step& step) {
        return impossible(step) || (only_inserts(remedy.fix) &&
                                    (unmanned(step) || present(step, remedy.behavior, when)));
      });
  return useless ? "what it adds was there already, or could not be had in this game" : nullptr;
}

}  // namespace jalad::diagnosis
