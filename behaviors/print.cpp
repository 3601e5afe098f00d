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

std::string shares_text(const std::vector<Share>& shares) {
  return " with " + joined(shares, ", ", [](const Share& share) {
           return to_text(share.count) + " " + share.units;
         });
}

/// A product binds tighter than a sum, and all else tighter than both.
int binding(const Call* call) {
  if (call == nullptr || !is_operator(*call) || call->name.size() > 1) return 2;
  return call->name == "*" || call->name == "/" ? 1 : 0;
}

std::string side_text(const Term& side, int least_binding) {
  return binding(formula_in(side)) < least_binding ? "(" + to_text(side) + ")" : to_text(side);
}

std::string head(const Block& block) {
  if (block.flow == Flow::choice) return "if " + to_text(block.until);
  if (block.flow != Flow::repeat) return name_of(block.flow);
  return block.times > 0 ? fmt::format("repeat {} times", block.times)
                         : "repeat until " + to_text(block.until);
}

std::string head(const Action& action) {
  std::string text = name_of(action.verb);
  if (has_subject(action.verb)) text += " " + to_text(action.subject);
  if (action.up_to) text += " up to " + to_text(*action.up_to);
  if (!action.actor.empty()) text += " by " + action.actor;
  if (action.taken_from) text += " off " + name_of(*action.taken_from);
  if (!action.partners.empty()) text += " for " + support::join(action.partners, ", ");
  if (!action.group.empty()) text += shares_text(action.group);
  if (action.share != Action().share) text += fmt::format(" share {}", action.share);
  if (action.reinforce) text += fmt::format(" reinforce {}", *action.reinforce);
  if (action.keeps > 0) text += fmt::format(" keep {}", action.keeps);
  if (action.ferries > 0) text += fmt::format(" ferry {}", action.ferries);
  if (action.escort > 0) text += fmt::format(" escort {}", action.escort);
  if (!action.prefers.empty()) text += " prefer " + action.prefers;
  if (!action.route.empty())
    text += " via " + joined(action.route, ", ", [](const auto& place) { return to_text(place); });
  if (action.site) text += " at " + to_text(*action.site);
  const bool goes = action.verb == Verb::move || action.verb == Verb::withdraw;
  if (action.place)
    text += (action.across ? " across " : goes ? " to " : " at ") + to_text(*action.place);
  return text;
}

void print_steps(const std::vector<Step>& steps, const std::string& margin, std::string& text) {
  for (const auto& step : steps) {
    text += margin + headline(step);
    if (const auto* block = std::get_if<Block>(&step.what)) {
      text += " {\n";
      const bool choice = block->flow == Flow::choice;
      print_steps(choice ? branch(*block, true) : block->steps, margin + "  ", text);
      if (choice && branch(*block, true).size() < block->steps.size()) {
        text += margin + "} else {\n";
        print_steps(branch(*block, false), margin + "  ", text);
      }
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
  if (const auto* formula = formula_in(term)) return to_text(*formula);
  if (const auto* parameter = std::get_if<Parameter>(&term)) return "$" + parameter->name;
  return word(term);
}

std::string to_text(const Call& call) {
  if (call.arguments.empty()) return call.name;
  if (const int own = binding(&call); own < 2)
    return fmt::format("{} {} {}", side_text(call.arguments[0], own), call.name,
                       side_text(call.arguments[1], own + 1));
  return call.name + "(" +
         joined(call.arguments, ", ", [](const Term& term) { return to_text(term); }) +
         (call.place ? " at " + to_text(*call.place) : "") + ")";
}

std::string to_text(const game::Place& place) {
  auto text = name_of(place.anchor);
  if (place.anchor == game::Anchor::way) text += fmt::format("({})", place.number);
  if (place.anchor == game::Anchor::expansion && place.number > 0)
    text += fmt::format("({})", place.number + 1);
  if (place.anchor == game::Anchor::beside) text += "(" + place.role + ")";
  if (place.ahead != 0)
    text += fmt::format(" {} {}", place.ahead > 0 ? "ahead" : "behind", std::abs(place.ahead));
  if (place.left != 0)
    text += fmt::format(" {} {}", place.left > 0 ? "left" : "right", std::abs(place.left));
  if (place.radius != game::Place::usual_radius) text += fmt::format(" within {}", place.radius);
  return text;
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
  return text + " means " + (goal.is_deed() ? "done" : to_text(goal.success)) + "\n";
}

std::string headline(const Step& step) {
  std::string text = std::visit([](const auto& what) { return head(what); }, step.what);
  if (const auto* block = std::get_if<Block>(&step.what);
      block != nullptr && block->flow == Flow::group) {
    text += (step.name.empty() ? "" : " " + step.name) + shares_text(block->members);
  } else if (!step.name.empty()) {
    text += " as " + step.name;
  }
  if (!step.after.empty()) text += " after " + support::join(step.after, ", ");
  if (step.cue) text += " cue " + to_text(*step.cue);
  if (step.until) text += " until " + to_text(*step.until);
  return text;
}

std::string without_clauses(const std::string& headline) {
  // The first `until` of a repeat or a wait is no clause but its point.
  const auto until = headline.find(
      " until ", headline.starts_with("wait") ? headline.size() : headline.find(' ') + 1);
  return headline.substr(0, std::min({headline.find(" as "), headline.find(" after "),
                                      headline.find(" cue "), until}));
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
