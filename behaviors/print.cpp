#include "behaviors/print.h"

#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using support::name_of;

std::string joined(const auto& items, std::string_view separator, auto&& text_of) {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const auto& item : items) parts.push_back(text_of(item));
  return support::join(parts, separator);
}

std::string operand_text(const Operand& operand) {
  return std::visit([](const auto& part) { return to_text(part); }, operand);
}

std::string head(const Subgoal& subgoal) {
  return (subgoal.maintained ? "maintain " : "achieve ") + to_text(subgoal.goal);
}

std::string head(const Block& block) {
  return block.flow == Flow::repeat ? "repeat until " + to_text(block.until) : name_of(block.flow);
}

std::string head(const Action& action) {
  std::string text = name_of(action.verb);
  if (has_subject(action.verb)) text += " " + to_text(action.subject);
  if (action.up_to) text += " up to " + to_text(*action.up_to);
  if (!action.actor.empty()) text += " by " + action.actor;
  if (action.taken_from) text += " off " + name_of(*action.taken_from);
  if (!action.group.empty()) {
    text += " with " + joined(action.group, ", ", [](const Share& share) {
              return to_text(share.count) + " " + share.units;
            });
  }
  if (action.share != Action().share) text += fmt::format(" share {}", action.share);
  if (action.reinforce) text += fmt::format(" reinforce {}", *action.reinforce);
  if (action.site) text += " at " + to_text(*action.site);
  return text;
}

void print_steps(const std::vector<Step>& steps, const std::string& margin, std::string& text) {
  for (const auto& step : steps) {
    text += margin + headline(step);
    if (const auto* block = std::get_if<Block>(&step.what)) {
      text += " {\n";
      print_steps(block->steps, margin + "  ", text);
      text += margin + "}";
    }
    text += "\n";
  }
}

std::string episode_text(const Episode& episode) {
  auto text = fmt::format("episode {} outcome {}", to_text(episode.goal), episode.outcome);
  if (!episode.demonstration.empty()) text += fmt::format(" from \"{}\"", episode.demonstration);
  if (!episode.engine.empty()) text += fmt::format(" on \"{}\"", episode.engine);
  if (episode.opposition) text += fmt::format(" opposition {}", *episode.opposition);
  if (!episode.trial_against.empty()) text += fmt::format(" against \"{}\"", episode.trial_against);
  return text + fmt::format(" in ({})", joined(episode.situation, ", ", [](const Feature& feature) {
                              return fmt::format("{} {}", feature.name, feature.value);
                            }));
}

}  // namespace

std::string to_text(const Term& term) {
  if (const auto* number = std::get_if<int>(&term)) return std::to_string(*number);
  if (const auto* parameter = std::get_if<Parameter>(&term)) return "$" + parameter->name;
  return word(term);
}

std::string to_text(const Call& call) {
  if (call.arguments.empty()) return call.name;
  return call.name + "(" +
         joined(call.arguments, ", ", [](const Term& term) { return to_text(term); }) + ")";
}

std::string to_text(const Condition& condition) {
  return joined(condition.alternatives, " or ", [](const auto& all) {
    return joined(all, " and ", [](const Comparison& one) {
      return fmt::format("{} {} {}", operand_text(one.left), name_of(one.relation),
                         operand_text(one.right));
    });
  });
}

std::string to_text(const game::Surroundings& site) {
  return "site(" +
         joined(support::to_json(site).members(), ", ",
                [](const auto& measure) { return measure.first + " " + measure.second.dump(); }) +
         ")";
}

std::string to_text(const Goal& goal) {
  auto text = "goal " + to_text(Call{goal.name, {goal.parameters.begin(), goal.parameters.end()}});
  if (goal.maintained) text += " maintained";
  if (goal.priority != 0) text += fmt::format(" priority {}", goal.priority);
  if (goal.importance != 0) text += fmt::format(" importance {}", goal.importance);
  if (goal.fading) text += fmt::format(" fading {}", goal.fading->count());
  if (goal.when) text += " when " + to_text(*goal.when);
  if (goal.unless) text += " unless " + to_text(*goal.unless);
  if (goal.within) text += fmt::format(" within {}", goal.within->count());
  return text + " means " + to_text(goal.success) + "\n";
}

std::string headline(const Step& step) {
  std::string text = std::visit([](const auto& what) { return head(what); }, step.what);
  if (!step.name.empty()) text += " as " + step.name;
  if (!step.after.empty()) text += " after " + support::join(step.after, ", ");
  if (step.cue) text += " cue " + to_text(*step.cue);
  return text;
}

std::string without_clauses(const std::string& headline) {
  return headline.substr(
      0, std::min({headline.find(" as "), headline.find(" after "), headline.find(" cue ")}));
}

std::string to_text(const Behavior& behavior) {
  auto text = fmt::format("behavior {} for {} {{\n", behavior.name, to_text(behavior.goal));
  if (!behavior.enabled) text += "  disabled\n";
  if (!behavior.demonstration.empty())
    text += fmt::format("  from \"{}\" at {}\n", behavior.demonstration,
                        behavior.demonstrated_at.count());
  if (!behavior.also_shown.empty())
    text += fmt::format("  also \"{}\"\n", support::join(behavior.also_shown, "\", \""));
  for (const auto& condition : behavior.preconditions)
    text += "  require " + to_text(condition) + "\n";
  for (const auto& condition : behavior.alive) text += "  alive " + to_text(condition) + "\n";
  for (const auto& condition : behavior.constraints)
    text += "  constraint " + to_text(condition) + "\n";
  for (const auto& [goal, value] : behavior.importance)
    text += fmt::format("  importance {} {}\n", goal, value);
  print_steps(behavior.body, "  ", text);
  for (const auto& episode : behavior.episodes) text += "  " + episode_text(episode) + "\n";
  return text + "}\n";
}

std::string wording(const Behavior& behavior) {
  auto bare = without_episodes(behavior);
  bare.enabled = true;
  bare.also_shown.clear();
  return to_text(bare);
}

std::string to_text(const Library& library) {
  std::string text;
  for (const auto& goal : library.goals) text += to_text(goal);
  for (const auto& behavior : library.behaviors)
    text += (text.empty() ? "" : "\n") + to_text(behavior);
  return text;
}

std::string name_for(std::string_view prefix, const Call& goal) {
  auto name = std::string(prefix) + goal.name;
  for (const auto& argument : goal.arguments) name += "-" + to_text(argument);
  return name;
}

}  // namespace jalad::behaviors
