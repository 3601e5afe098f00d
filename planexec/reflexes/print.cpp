#include "planexec/reflexes/print.h"

#include "support/fields.h"

namespace jalad::reflexes {
namespace {

/// pyPOSH takes an exponent only after a point, so one is put in.
std::string digits(double number) {
  auto text = fmt::format("{}", number);
  if (const auto exponent = text.find('e');
      exponent != std::string::npos && text.find('.') == std::string::npos)
    text.insert(exponent, ".0");
  return text;
}

std::string remark(const std::string& comment) {
  return comment.empty() ? "" : " \"" + comment + "\"";
}

std::string condition(const char* word, const Senses& senses) {
  return fmt::format("({} {})", word, senses.empty() ? "nil" : "(" + to_text(senses) + ")");
}

std::string time_of(const std::optional<Span>& span) { return span ? to_text(*span) : "nil"; }

std::string levels(const char* word, const Levels& all) {
  auto text = fmt::format("\n    ({}", word);
  for (const auto& level : all) {
    std::vector<std::string> lines;
    lines.reserve(level.size());
    for (const auto& [name, trigger, action, frequency, retries, comment] : level)
      lines.push_back(fmt::format("({} {} {}{}{}{})", name, condition("trigger", trigger),
                                  action.text, frequency ? " " + to_text(*frequency) : "",
                                  retries ? fmt::format(" {}", *retries) : "", remark(comment)));
    text += "\n      (" + support::join(lines, "\n       ") + ")";
  }
  return text + ")";
}

}  // namespace

std::string to_text(const Span& span) {
  return fmt::format("({} {})", support::name_of(span.unit), digits(span.amount));
}

std::string to_text(const Senses& senses) {
  std::vector<std::string> parts;
  for (const auto& [name, value, relation, bare] : senses) {
    auto& text = parts.emplace_back(name.text);
    if (const auto* number = std::get_if<double>(&value)) text += " " + digits(*number);
    if (const auto* word = std::get_if<std::string>(&value)) text += " '" + *word;
    if (value.index() != 0) text += " " + support::name_of(relation);
    if (!bare) text = fmt::format("({})", text);
  }
  return support::join(parts, " ");
}

std::string to_text(const Plan& plan) {
  std::string text = "(\n";
  if (!plan.documentation.empty())
    text += "  (documentation \"" + support::join(plan.documentation, "\" \"") + "\")\n";
  for (const auto& [name, time, steps, comment] : plan.patterns)
    text += fmt::format("  (AP {} {} ({}){})\n", name.text, time_of(time), to_text(steps),
                        remark(comment));
  for (const auto& [name, time, goal, elements, comment] : plan.competences)
    text += fmt::format("  (C {} {} {}{}{})\n", name.text, time_of(time), condition("goal", goal),
                        levels("elements", elements), remark(comment));
  if (const auto& root = plan.collection)
    text += fmt::format("  ({} {} {}{}{})\n", root->kind, root->name, condition("goal", root->goal),
                        levels("drives", root->drives), remark(root->comment));
  return text + ")\n";
}

}  // namespace jalad::reflexes
