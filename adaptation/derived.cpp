#include "adaptation/derived.h"

#include "behaviors/print.h"

namespace jalad::adaptation {
namespace {

using namespace behaviors;

std::optional<Action> action_for(const Threshold& need, const game::Rules& rules, game::Race race) {
  const auto& sensor = need.sensor.name;
  if (sensor == "gatherers") return Action{Verb::harvest, need.subject(), need.amount};
  if (sensor == "reachable") return Action{Verb::cut};
  if (sensor == "spare_food") {
    if (const auto farm = best_farm(rules)) return Action{Verb::build, *farm};
  }
  if (const auto product = rules.resolve(need.subject(), race);
      sensor == "count" && product && rules[*product].made_with) {
    return Action{verb_for(rules[*product]), need.subject(), need.amount};
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::string> best_farm(const game::Rules& rules) {
  std::optional<std::string> best;
  double highest = 0;
  for (const auto id : rules.all()) {
    const auto& type = rules[id];
    const double value =
        static_cast<double>(type.supply) / std::max(1, type.cost.gold + type.cost.wood);
    if (type.made_with != game::OrderKind::build || value <= highest) continue;
    best = rules.role_of(id);
    highest = value;
  }
  return best;
}

std::optional<Behavior> derive(const Call& goal, const Vocabulary& vocabulary, game::Race race) {
  const auto success = vocabulary.success(goal);
  const auto needs = thresholds(success);
  if (needs.empty() || needs.size() != success.alternatives[0].size()) return std::nullopt;
  Behavior behavior{.name = name_for("derived/", goal), .goal = goal};
  for (const auto& need : needs) {
    auto action = action_for(need, vocabulary.rules(), race);
    if (!action) return std::nullopt;
    Step step{*action};
    // One farm may not be enough.
    if (produces(action->verb) && !action->up_to)
      step = {Block{Flow::repeat, {step}, at_least({need})}};
    behavior.body.push_back(std::move(step));
  }
  return behavior;
}

}  // namespace jalad::adaptation
