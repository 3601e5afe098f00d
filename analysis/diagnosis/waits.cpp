#include "analysis/diagnosis/waits.h"

#include <algorithm>
#include <set>

#include "analysis/diagnosis/abstract_trace.h"
#include "analysis/diagnosis/links.h"
#include "behaviors/print.h"
#include "behaviors/unit_class.h"
#include "support/fields.h"

namespace jalad::diagnosis {
namespace {

using namespace behaviors;
using game::Cycle;
using traces::NodeKind;
using traces::Status;

/// One walk down the tree, for one state.
class Walk {
 public:
  using Node = History::Node;
  using Nodes = std::vector<const Node*>;

  Walk(const AbstractTrace& trace, const game::View& view, const Vocabulary& vocabulary,
       StepReader& step_of)
      : trace_(trace), tree_(trace.tree), view_(view), vocabulary_(vocabulary), step_of_(step_of) {}

  Holdup from_root() {
    auto now = view_.now();
    const Node* plan = latest_round(*tree_.root(), now);
    if (plan == nullptr) return follow(*tree_.root(), now);
    plan_ = plan;
    plan_time_ = now;
    const auto attacks =
        find_below(*plan, now, [&](const Node& node) { return attacks_enemy(step_of_(node)); });
    if (attacks.empty() && !has_attack(*plan))
      return {.obstacle = Obstacle::attack,
              .reason = "no step of the plan attacked what the enemy had",
              .figures = fmt::format("That was {}.", roll_call(view_, view_.enemies())),
              .node = plan->id};
    if (attacks.empty() || status(*plan, now) == Status::waiting) return follow(*plan, now);
    // One attack that gets on is enough.
    std::optional<Holdup> best;
    for (const Node* attack : attacks) {
      auto found = follow(*attack, now);
      const auto rank = [](const Holdup& one) {
        return std::pair(one.obstacle == Obstacle::battle, passes(one.obstacle));
      };
      if (!best || rank(found) > rank(*best)) best = std::move(found);
    }
    return *best;
  }

  /// The attack that the walk came to, if it got that far, and if no attack has flyers.
  [[nodiscard]] const Node* attack_on_foot() const { return airborne_ ? nullptr : attack_; }

  /// The behavior that trains the army, or else the plan.
  [[nodiscard]] const Node* trainer() {
    if (plan_ == nullptr) return nullptr;
    auto now = plan_time_;
    for (const Node* step : suppliers(count_of("army"), now)) {
      if (const Node* behavior = step->kind == NodeKind::goal ? latest_round(*step, now) : step)
        return behavior;
    }
    return plan_;
  }

 private:
  static Status status(const Node& node, Cycle now) { return node.at(now).status; }

  /// A goal's last behavior, or a repeat's last round. If that was broken off, `now` goes back to
  /// just before.
  const Node* latest_round(const Node& node, Cycle& now) const {
    const auto id = std::find_if(node.children.rbegin(), node.children.rend(), [&](int one) {
      return tree_[one].added() <= now && !raised(tree_, tree_[one]);
    });
    if (id == node.children.rend()) return nullptr;
    const Node& child = tree_[*id];
    if (const auto& last = child.at(now); ended(last.status) && !fell_through(child, now))
      now = std::max(child.added(), last.cycle - Cycle(1));
    return &child;
  }

  /// Whether an order below has failed by itself, which then says more than the moment before.
  [[nodiscard]] bool fell_through(const Node& node, Cycle now) const {
    if (node.at(now).failure == FailureKind::no_site) return true;
    const auto below = tree_.children(node, now);
    return std::any_of(below.begin(), below.end(), [&](const Node* child) {
      return status(*child, now) == Status::failed && fell_through(*child, now);
    });
  }

  /// The highest steps below a node that pass a test.
  Nodes find_below(const Node& node, Cycle now, const auto& test) {
    Nodes found;
    for (const Node* child : tree_.children(node, now)) {
      if (raised(tree_, *child)) continue;
      const auto more = test(*child) ? Nodes{child} : find_below(*child, now, test);
      found.insert(found.end(), more.begin(), more.end());
    }
    return found;
  }

  Nodes suppliers(const Call& sensor, Cycle now) {
    return find_below(*plan_, now, [&](const Node& node) {
      return supplies(step_of_(node), sensor, vocabulary_);
    });
  }

  /// Whether a goal that could supply a sensor has a behavior that does not, as when an army is all
  /// footmen and archers are wanted.
  [[nodiscard]] bool supplies_others(const Node& goal, const Call& sensor, Cycle now) const {
    const Node* behavior = goal.kind == NodeKind::goal ? latest_round(goal, now) : nullptr;
    if (behavior == nullptr || !tree_.is_case(*behavior)) return false;
    const auto& text = trace_.behaviors.at(*behavior->used);
    bool others = text.goal.name == "army" && !shortfall(text, vocabulary_);
    for_each_step(text.body, [&](const Step& step) {
      others = others && !supplies(step, sensor, vocabulary_);
    });
    return others;
  }

  /// Whether a step is for destroying something that the enemy has, wherever it is.
  [[nodiscard]] bool attacks_enemy(const Step& step) const {
    std::vector<Call> sensors;
    if (const auto* subgoal = std::get_if<Subgoal>(&step.what)) {
      sensors = sensors_in(vocabulary_.success(subgoal->goal));
    } else if (const auto* action = std::get_if<Action>(&step.what);
               action != nullptr && action->verb == Verb::attack) {
      sensors = {{"enemies", {action->subject}}};
    }
    return std::any_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
      const auto units = Threshold{sensor}.subject();
      return sensor.name == "enemies" && units != "threat" &&
             UnitClass(view_.rules(), units).count_enemies(view_) > 0;
    });
  }

  /// A repeat has no steps in the tree between its rounds, so this goes by the text.
  [[nodiscard]] bool has_attack(const Node& behavior) const {
    if (!behavior.used) return true;
    bool found = false;
    for_each_step(trace_.behaviors.at(*behavior.used).body,
                  [&](const Step& step) { found = found || attacks_enemy(step); });
    return found;
  }

  Holdup at(const Node& node, Holdup holdup) {
    holdup.node = node.id;
    if (node.kind == NodeKind::behavior) return holdup;
    Step plain{step_of_(node).what};
    if (auto* action = std::get_if<Action>(&plain.what);
        action != nullptr && produces(action->verb))
      *action = {action->verb, action->subject, action->up_to};
    holdup.step = headline(plain);
    return holdup;
  }

  Holdup under_way(const Node& node) { return at(node, {Obstacle::work}); }

  /// All of them are needed, so one that is stuck says the most.
  Holdup follow_all(const Nodes& nodes, Cycle now) {
    std::optional<Holdup> first;
    for (const Node* node : nodes) {
      auto found = follow(*node, now);
      if (!passes(found.obstacle)) return found;
      if (!first) first = std::move(found);
    }
    return *first;
  }

  Holdup follow(const Node& node, Cycle now) {
    if (game::contains(path_, &node))
      return at(node, {Obstacle::behavior, "it was waiting, through others, for itself"});
    // A step that several wait for is followed once.
    if (!visited_.insert(node.id).second) return under_way(node);
    path_.push_back(&node);
    auto found = before_start(node, now);
    if (!found) {
      found = node.kind == NodeKind::goal    ? in_goal(node, now)
              : node.kind == NodeKind::order ? in_order(node, now)
                                             : in_block(node, now);
    }
    path_.pop_back();
    return *found;
  }

  std::optional<Holdup> before_start(const Node& node, Cycle now) {
    if (!unstarted(tree_, node, now)) return std::nullopt;
    if (node.kind == NodeKind::order && !tree_.children(node, now).empty()) return std::nullopt;
    if (auto above = before_start(tree_[node.parent], now)) return above;
    if (const auto earlier = blockers(tree_, node, now, step_of_); !earlier.empty()) {
      auto found = follow_all(earlier, now);
      found.held = node.id;
      return found;
    }
    const auto& cue = step_of_(node).cue;
    if (!cue || vocabulary_.holds(*cue, view_)) return std::nullopt;
    // An order shows no sign of having passed its cue over, but it may be stuck all the same.
    if (node.kind == NodeKind::order) {
      if (auto found = in_order(node, now); !passes(found.obstacle)) return found;
    }
    auto found =
        at(node, obstacle_to_counts(view_, thresholds(*cue))
                     .value_or(Holdup{Obstacle::work, "its cue had not come, " + to_text(*cue)}));
    found.held = node.id;
    return found;
  }

  Holdup in_block(const Node& node, Cycle now) {
    if (node.kind == NodeKind::repeat) {
      const Node* round = latest_round(node, now);
      return round != nullptr ? follow(*round, now) : under_way(node);
    }
    if (node.used && status(node, now) == Status::waiting) {
      std::vector<std::string> conditions;
      for (const auto& condition : trace_.behaviors.at(*node.used).preconditions)
        conditions.push_back(to_text(condition));
      if (!conditions.empty())
        return at(node,
                  {Obstacle::precondition, fmt::format("{} could not start without {}", node.text,
                                                       support::join(conditions, " and "))});
    }
    auto open = unmet(tree_.children(node, now), now);
    return open.empty() ? under_way(node) : follow_all(open, now);
  }

  /// A step that has failed may have been dropped for the very reason that holds up the rest.
  static Nodes unmet(Nodes nodes, Cycle now) {
    std::erase_if(nodes, [&](const Node* node) { return needs_nothing(status(*node, now)); });
    std::stable_partition(nodes.begin(), nodes.end(),
                          [&](const Node* node) { return !ended(status(*node, now)); });
    return nodes;
  }

  Holdup in_goal(const Node& goal, Cycle now) {
    const auto* subgoal = std::get_if<Subgoal>(&step_of_(goal).what);
    if (subgoal == nullptr) return under_way(goal);
    const auto needs = thresholds(vocabulary_.success(subgoal->goal));
    const Node* behavior = latest_round(goal, now);
    for (const auto& need : needs) {
      if (auto found = need.sensor.name == "spare_food" ? obstacle_to_food(view_) : std::nullopt)
        return at(goal, *found);
    }
    if (behavior != nullptr && tree_.is_case(*behavior)) {
      if (const auto reason = shortfall(trace_.behaviors.at(*behavior->used), vocabulary_)) {
        auto found = at(goal, {Obstacle::behavior, fmt::format("{} could not meet that goal, as {}",
                                                               behavior->text, *reason)});
        found.node = behavior->id;
        return found;
      }
    }
    auto found = behavior != nullptr ? follow(*behavior, now) : under_way(goal);
    if (!passes(found.obstacle) || (behavior != nullptr && found.node != behavior->id))
      return found;
    // No step is left to say more, as when all of them were dropped.
    if (auto stuck = obstacle_to_counts(view_, needs)) return at(goal, *stuck);
    if (behavior != nullptr || status(goal, now) == Status::planning ||
        status(goal, now) == Status::suspended || view_.now() == goal.added())
      return under_way(goal);
    return at(goal, {Obstacle::behavior, "there was no behavior for it"});
  }

  Holdup in_order(const Node& order, Cycle now) {
    const auto* action = std::get_if<Action>(&step_of_(order).what);
    if (action == nullptr) return under_way(order);
    if (action->verb == Verb::attack) return in_attack(order, *action, now);
    if (produces(action->verb)) return in_production(order, *action, now);
    const auto resource = support::find_named<game::Resource>(word(action->subject));
    if (action->verb != Verb::harvest || !resource) return under_way(order);
    auto found = obstacle_to_income(view_, *resource, true);
    return found ? at(order, *found) : under_way(order);
  }

  Holdup in_production(const Node& order, const Action& action, Cycle now) {
    const auto product = view_.resolve(word(action.subject));
    if (!product) return under_way(order);
    auto working = under_way(order);
    if (const int count = view_.count(*product); count > 0)
      working.figures = fmt::format("It had {} so far.", count);
    const auto& last = order.at(now);
    if (last.status == Status::running || last.status == Status::issued) return working;
    if (last.failure == FailureKind::no_site)
      return at(order, {Obstacle::site, "there was no site for it"});
    if (auto found = obstacle_to_making(view_, *product)) return at(order, *found);
    if (auto found = obstacle_to_saving(view_, *product, trace_)) return at(order, *found);
    if (const auto needs = unmet(tree_.children(order, now), now); !needs.empty()) {
      if (auto found = follow_all(needs, now); !passes(found.obstacle)) return found;
    }
    return saving_for_another(*product, now).value_or(working);
  }

  /// An order that cannot be paid for keeps what there is from the orders behind it.
  std::optional<Holdup> saving_for_another(game::TypeId product, Cycle now) {
    if (plan_ == nullptr) return std::nullopt;
    const auto is_order = [](const Node& node) { return node.kind == NodeKind::order; };
    for (const Node* other : find_below(*plan_, now, is_order)) {
      const auto* action = std::get_if<Action>(&step_of_(*other).what);
      const auto type = action != nullptr && produces(action->verb)
                            ? view_.resolve(word(action->subject))
                            : std::nullopt;
      if (!type || status(*other, now) != Status::waiting ||
          unstarted(tree_, tree_[other->parent], now) ||
          !blockers(tree_, *other, now, step_of_).empty())
        continue;
      const auto found = obstacle_to_making(view_, *type);
      const auto& cost = view_.rules()[product].cost;
      if (found && ((found->obstacle == Obstacle::gold && cost.gold > 0) ||
                    (found->obstacle == Obstacle::wood && cost.wood > 0)))
        return at(*other, *found);
    }
    return std::nullopt;
  }

  Holdup in_attack(const Node& order, const Action& action, Cycle now) {
    const auto group = action.group.empty() ? std::vector<Share>{{1, "army"}} : action.group;
    attack_ = &order;
    for (const auto& share : group) {
      const auto flies = [&](game::TypeId type) {
        return view_.rules()[type].domain == game::Domain::air;
      };
      const auto named = view_.resolve(share.units);
      airborne_ = airborne_ || (named && flies(*named)) ||
                  any_of(UnitClass(view_.rules(), share.units).own(view_),
                         [&](const game::Unit& unit) { return flies(unit.type); });
    }
    if (status(order, now) == Status::running || status(order, now) == Status::issued)
      return at(order, {Obstacle::battle});
    for (const auto& share : group) {
      const int present = UnitClass(view_.rules(), share.units).count_own(view_);
      const int* wanted = std::get_if<int>(&share.count);
      if (wanted == nullptr || present >= *wanted || plan_ == nullptr) continue;
      const auto sensor = count_of(share.units);
      auto steps = unmet(suppliers(sensor, plan_time_), plan_time_);
      std::erase_if(steps,
                    [&](const Node* step) { return supplies_others(*step, sensor, plan_time_); });
      if (!steps.empty()) return follow_all(steps, plan_time_);
      auto found = at(order, {Obstacle::soldiers, "no step was training more " + share.units,
                              fmt::format("The player had {} of {}.", present, *wanted)});
      found.node = trainer()->id;
      found.held = order.id;
      return found;
    }
    return under_way(order);
  }

  const AbstractTrace& trace_;
  const History& tree_;
  const game::View& view_;
  const Vocabulary& vocabulary_;
  StepReader& step_of_;
  const Node* plan_ = nullptr;
  Cycle plan_time_{};  // Just before it was broken off, if it was.
  const Node* attack_ = nullptr;
  bool airborne_ = false;
  Nodes path_;
  std::set<int> visited_;
};

}  // namespace

std::vector<Holdup> WaitFinder::find(const AbstractTrace& trace, const game::View& view) {
  if (view.enemies().empty() || view.own().empty()) return {};
  auto barrier = obstacle_to_hitting(view);
  if (trace.tree.root() == nullptr) {
    const auto army = UnitClass(view.rules(), "army").own(view);
    const bool flies = any_of(
        army, [&](const game::Unit& unit) { return view.type(unit).domain == game::Domain::air; });
    if (!barrier && !army.empty() && !flies && !ferry_serves(trace, view))
      barrier = barriers_.between(view);
    return barrier ? std::vector{*barrier} : std::vector<Holdup>();
  }

  Walk walk(trace, view, vocabulary_, step_of_);
  const auto wait = walk.from_root();
  const auto* concerned = barrier ? walk.trainer() : walk.attack_on_foot();
  if (!barrier && concerned != nullptr && !ferry_serves(trace, view))
    barrier = barriers_.between(view);
  if (!barrier) return {wait};
  if (concerned != nullptr) barrier->node = concerned->id;
  return passes(wait.obstacle) ? std::vector{*barrier} : std::vector{*barrier, wait};
}

}  // namespace jalad::diagnosis
