#include "behaviors/behavior.h"

#include "support/fields.h"

namespace jalad::behaviors {

Verb verb_for(const game::Type& product) {
  return support::parse_named<Verb>(support::name_of(product.made_with.value()));
}

bool Block::operator==(const Block& other) const {
  return flow == other.flow && steps == other.steps && until == other.until &&
         times == other.times && members == other.members;
}

std::vector<Step> branch(const Block& choice, bool holds) {
  std::vector<Step> steps;
  for (const auto& step : choice.steps) {
    const auto* block = std::get_if<Block>(&step.what);
    const bool otherwise = block != nullptr && block->flow == Flow::otherwise;
    if (holds && !otherwise) steps.push_back(step);
    if (!holds && otherwise) steps.insert(steps.end(), block->steps.begin(), block->steps.end());
  }
  return steps;
}

std::optional<Bindings> match(const Call& pattern, const Call& wanted) {
  if (pattern.name != wanted.name || pattern.arguments.size() != wanted.arguments.size())
    return std::nullopt;
  Bindings bindings;
  for (std::size_t i = 0; i < pattern.arguments.size(); ++i) {
    if (const auto* parameter = std::get_if<Parameter>(&pattern.arguments[i])) {
      bindings[parameter->name] = wanted.arguments[i];
    } else if (word(pattern.arguments[i]) != word(wanted.arguments[i])) {
      return std::nullopt;
    }
  }
  return bindings;
}

void bind(Behavior& behavior, const Bindings& bindings) {
  const auto fill = [&](auto& part) { behaviors::bind(part, bindings); };
  fill(behavior.goal);
  for (auto* conditions : {&behavior.preconditions, &behavior.alive, &behavior.constraints}) {
    for (auto& condition : *conditions) fill(condition);
  }
  for_each_step(behavior.body, [&](Step& step) {
    if (step.cue) fill(*step.cue);
    if (step.until) fill(*step.until);
    if (auto* block = std::get_if<Block>(&step.what)) fill(block->until);
    if (auto* action = std::get_if<Action>(&step.what)) fill(action->subject);
    for_each_count(step, fill);
  });
}

Behavior without_episodes(const Behavior& behavior) {
  return {behavior.name,
          behavior.goal,
          behavior.enabled,
          behavior.demonstration,
          behavior.demonstrated_at,
          behavior.preconditions,
          behavior.alive,
          behavior.constraints,
          behavior.body,
          {},
          behavior.also_shown,
          behavior.importance};
}

}  // namespace jalad::behaviors
