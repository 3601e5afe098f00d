#include "learning/folding.h"

#include <set>

#include "learning/answers.h"
#include "learning/manoeuvres.h"
#include "learning/waves.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using namespace std::chrono_literals;
using Group = std::vector<const Deed*>;

/// Whether an order counts toward a goal without the goal counting its kind, as a farm does toward
/// spare food. Then the lesson is "one more", not a number.
bool uncounted(const Aim& aim, const Condition& success, const Vocabulary& vocabulary) {
  const auto sensors = sensors_in(success);
  return produces(aim.verb) && vocabulary.advances(aim, success) &&
         std::none_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
           return sensor.name == "count" && vocabulary.advances(aim, sensor);
         });
}

/// Each building has a place and a time of its own, unless it only replaces a lost one.
std::vector<Group> group_alike(const Group& deeds, const Condition& success,
                               const Vocabulary& vocabulary) {
  std::vector<Group> groups;
  for (const Deed* deed : deeds) {
    const bool single = (deed->aim.verb == Verb::build || deed->aim.verb == Verb::upgrade) &&
                        !uncounted(deed->aim, success, vocabulary);
    if (deed->manoeuvre) continue;
    const auto alike = std::find_if(groups.begin(), groups.end(), [&](const Group& group) {
      return group[0]->aim == deed->aim && (!single || group[0]->count == deed->count);
    });
    if (alike == groups.end()) {
      groups.push_back({deed});
    } else if (!single) {
      alike->push_back(deed);
    }
  }
  return groups;
}

Action production(const Group& group, bool counted, const Demonstration& demonstration) {
  const Deed& first = *group[0];
  Action action{first.aim.verb, first.aim.subject};
  if (counted && action.verb != Verb::research) {
    action.up_to = (*std::max_element(group.begin(), group.end(), [](const Deed* a, const Deed* b) {
                     return a->count < b->count;
                   }))->count;
  }
  if (action.verb == Verb::build) {
    const auto& view = demonstration.at(first.when.start);
    // One step for many farms cannot have the place of one.
    if (counted || first.in_wall) action.place = first.place;
    action.across = action.place && first.in_wall;
    if (!action.place)
      action.site =
          game::Survey(view).describe({*first.order.tile, view.rules()[*first.order.product].size});
    action.taken_from = view.gathering(*view.find(first.order.actors[0]));
  }
  return action;
}

/// The last of several is the one that stood.
Action errand(const Group& group, const Demonstration& demonstration) {
  const Deed& last = *group.back();
  const auto& view = demonstration.at(last.when.start);
  Action action{last.aim.verb};
  if (has_subject(action.verb)) action.subject = last.aim.subject;
  if (casts(action.verb)) return action;
  if (action.verb == Verb::move || action.verb == Verb::patrol)
    action.site = game::Survey(view).describe({*last.order.tile});
  std::set<game::UnitId> actors;
  for (const Deed* deed : opens_a_way(action.verb) ? group : Group{&last})
    actors.insert(deed->order.actors.begin(), deed->order.actors.end());
  action.group = composition({actors.begin(), actors.end()}, view);
  return action;
}

/// Stretches the counts of the steps that advance a threshold until they reach it together. The
/// game may have ended first, or earlier units may have made up the number.
void meet_threshold(const Threshold& threshold, const std::vector<Group>& groups,
                    std::vector<TimedStep>& steps, const Vocabulary& vocabulary) {
  std::vector<std::pair<Action*, long>> serving;
  long total = 0;
  for (std::size_t i = 0; i < groups.size(); ++i) {
    auto* action = std::get_if<Action>(&steps[i].step.what);
    if (action == nullptr || (action->verb != Verb::train && action->verb != Verb::harvest) ||
        !action->up_to || steps[i].step.until ||
        !vocabulary.advances(groups[i][0]->aim, threshold.sensor))
      continue;
    serving.emplace_back(action, std::ssize(groups[i]));
    total += serving.back().second;
  }
  for (const auto& [action, orders] : serving)
    action->up_to = static_cast<int>((threshold.amount * orders + total - 1) / total);
}

/// What shows that the time of a new kind of soldier has come: a building for it that had only just
/// been finished, which outlasts a lost battle, or else the soldier itself.
std::string sign_of(const Deed& first, const Deed& earlier, const Demonstration& demonstration) {
  constexpr game::Cycle just = 45s;
  const auto& rules = demonstration.vocabulary().rules();
  const auto& before = demonstration.at(std::max(earlier.when.start, first.when.start - just));
  std::optional<game::TypeId> last;
  for (const auto& [type, count] : demonstration.at(first.when.start).own_types()) {
    if (rules[type].is_building() && before.count(type) == 0 &&
        rules.leads_to(type, *first.order.product) && (!last || rules.leads_to(*last, type)))
      last = type;
  }
  return last ? rules.role_of(*last) : first.aim.subject;
}

/// A kind of soldier that was given up for another is trained only until that one has come.
void note_changes_of_mix(const std::vector<Group>& groups, std::vector<TimedStep>& steps,
                         const Demonstration& demonstration) {
  const auto& rules = demonstration.vocabulary().rules();
  constexpr std::size_t fewest_orders = 4;
  constexpr game::Cycle overlap = 30s;
  const auto recruits = [&](const Group& group) {
    return group[0]->aim.verb == Verb::train && rules[*group[0]->order.product].is_soldier() &&
           group.size() >= fewest_orders;
  };
  for (std::size_t old = 0; old < groups.size(); ++old) {
    const auto last = groups[old].back()->when.start;
    for (std::size_t next = old + 1; next < groups.size() && !steps[old].step.until; ++next) {
      const auto& later = groups[next];
      if (recruits(groups[old]) && recruits(later) && last <= later[0]->when.start + overlap &&
          groups[old][0]->when.start + overlap < later[0]->when.start &&
          last < later[later.size() - fewest_orders]->when.start)
        steps[old].step.until =
            at_least({{count_of(sign_of(*later[0], *groups[old][0], demonstration)), 1}});
    }
  }
}

/// An upgrade is made to the very building that an earlier step put up.
void bind_actors(const std::vector<Group>& groups, std::vector<TimedStep>& steps) {
  for (std::size_t later = 0; later < groups.size(); ++later) {
    if (groups[later][0]->aim.verb != Verb::upgrade) continue;
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const Deed& maker = *groups[earlier][0];
      if (maker.aim.verb != Verb::build || maker.made != groups[later][0]->order.actors[0])
        continue;
      steps[earlier].step.name = maker.aim.subject + std::to_string(maker.count);
      std::get<Action>(steps[later].step.what).actor = steps[earlier].step.name;
    }
  }
}

}  // namespace

std::vector<TimedStep> fold_orders(const std::vector<const Deed*>& deeds, const Instance& instance,
                                   const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  const auto success = vocabulary.success(instance.goal);
  const auto& goal = vocabulary.goal(instance.goal.name);
  auto groups = group_alike(deeds, success, vocabulary);
  // The attacks that followed an assault are its reinforcements.
  if (std::any_of(instance.deeds.begin(), instance.deeds.end(),
                  [](const Deed* deed) { return in_assault(*deed); }))
    std::erase_if(groups, [](const Group& group) { return group[0]->aim.verb == Verb::attack; });
  std::vector<TimedStep> steps;
  for (const auto& group : groups) {
    const Aim& aim = group[0]->aim;
    TimedStep timed{{}, group[0]->when};
    for (const Deed* deed : group) timed.when.end = std::max(timed.when.end, deed->when.end);
    if (aim.verb == Verb::attack) {
      timed.step = fold_attacks(group, instance, demonstration);
      timed.when.end = std::max(timed.when.end, instance.when.end);
      timed.fights = true;
    } else if (aim.verb <= Verb::harvest) {
      const bool one_more = uncounted(aim, success, vocabulary) ||
                            (goal.is_deed() && group[0]->in_wall && !goal.when);
      auto action = production(group, !one_more, demonstration);
      if (goal.is_deed() && goal.when && aim.verb == Verb::train)
        action.up_to = size_of_answer(group, goal, demonstration);
      timed.step.what = std::move(action);
    } else {
      timed.step.what = errand(group, demonstration);
    }
    steps.push_back(std::move(timed));
  }
  if (!goal.is_deed()) note_changes_of_mix(groups, steps, demonstration);
  for (const auto& threshold : thresholds(success)) {
    const bool shared =
        std::any_of(instance.deeds.begin(), instance.deeds.end(), [&](const Deed* deed) {
          return !std::binary_search(deeds.begin(), deeds.end(), deed) &&
                 vocabulary.advances(deed->aim, threshold.sensor);
        });
    if (!shared && threshold.sensor.name != "stock")
      meet_threshold(threshold, groups, steps, vocabulary);
  }
  bind_actors(groups, steps);
  for (auto& step : fold_manoeuvres(deeds, !goal.is_deed())) steps.push_back(std::move(step));
  return steps;
}

}  // namespace jalad::learning
