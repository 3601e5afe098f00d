#include "learning/instances.h"

#include <tuple>

#include "learning/manoeuvres.h"

namespace jalad::learning {
namespace {

/// An outer goal must label this share of an inner one's orders. Not all, as labels have slips.
constexpr double labeled_share = 2.0 / 3;

/// Each stretch runs from an order until the goal holds, and a later order starts another.
void measure(Instance& instance, const Demonstration& demonstration) {
  instance.when = {instance.deeds[0]->when.start, {}};
  const auto& definition = demonstration.vocabulary().goal(instance.goal.name);
  if (definition.is_deed()) {
    for (const Deed* deed : instance.deeds)
      instance.when.end = std::max({instance.when.end, deed->when.end,
                                    deed->manoeuvre ? deed->manoeuvre->when.end : game::Cycle()});
    instance.first_met = instance.when.end;
    instance.met = true;
    instance.maintained = definition.maintained;
    return;
  }
  int stretches = 0;
  for (const Deed* deed : instance.deeds) {
    if (deed->when.start < instance.when.end) continue;
    const auto success = demonstration.next_success(instance.goal, deed->when.start);
    instance.when.end = success.value_or(demonstration.end());
    if (++stretches > 1) continue;
    instance.met = success.has_value();
    instance.first_met = instance.when.end;
  }
  instance.maintained = stretches > 1 || definition.maintained;
}

/// Orders instances from inner to outer. Of two that are alike, the one labeled first is outer.
auto breadth(const Instance& instance) {
  const auto& labels = instance.deeds[0]->labels;
  return std::tuple(instance.when.end - instance.when.start, instance.deeds.size(),
                    labels.begin() - std::find(labels.begin(), labels.end(), instance.goal));
}

bool is_subgoal(const Instance& inner, const Instance& outer) {
  const auto labeled = std::count_if(inner.deeds.begin(), inner.deeds.end(), [&](const Deed* deed) {
    return game::contains(deed->labels, outer.goal);
  });
  return lies_within(relate(inner.when, outer.when)) && breadth(inner) < breadth(outer) &&
         static_cast<double>(labeled) >= labeled_share * static_cast<double>(inner.deeds.size());
}

}  // namespace

std::vector<Instance> find_instances(const std::vector<Deed>& deeds,
                                     const Demonstration& demonstration) {
  const auto& ending = demonstration.trace().ending;
  std::vector<Instance> instances{{.goal = behaviors::win_goal(),
                                   .when = {deeds.at(0).when.start, demonstration.end()},
                                   .first_met = demonstration.end(),
                                   .met = ending && ending->result == game::Result::win}};
  for (const auto& deed : deeds) {
    instances[0].deeds.push_back(&deed);
    for (const auto& label : deed.labels) {
      const auto known = std::find_if(instances.begin(), instances.end(),
                                      [&](const Instance& one) { return one.goal == label; });
      (known != instances.end() ? *known : instances.emplace_back(Instance{label}))
          .deeds.push_back(&deed);
    }
  }
  const int count = static_cast<int>(instances.size());
  for (int i = 1; i < count; ++i) measure(instances[i], demonstration);
  for (int i = 1; i < count; ++i) {
    int parent = 0;
    for (int j = 1; j < count; ++j) {
      if (is_subgoal(instances[i], instances[j]) &&
          (parent == 0 || breadth(instances[j]) < breadth(instances[parent])))
        parent = j;
    }
    instances[parent].children.push_back(i);
  }
  return instances;
}

}  // namespace jalad::learning
