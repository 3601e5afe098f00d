#include "planexec/reflexes/print.h"

#include <algorithm>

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

std::string value_text(const Value& value) {
  switch (value.kind) {
    case Value::Kind::nil: return "nil";
    case Value::Kind::word: return "'" + value.spelling;
    case Value::Kind::text: return '"' + value.spelling + '"';
    case Value::Kind::variable: return "$" + value.spelling;
    default: return value.spelling;
  }
}

std::string defined(const Name& name) {
  return name.text + (name.arguments.empty() ? "" : " vars(" + to_text(name.arguments) + ")");
}

bool is_for_pogamut(const Plan& plan) {
  const auto any = [](const auto& all, auto&& test) {
    return std::any_of(all.begin(), all.end(), test);
  };
  const auto javas = [](const Name* name) {
    return !name->arguments.empty() || name->text.find('.') != std::string::npos;
  };
  return !plan.adoptions.empty() || any(calls_in(plan), javas) ||
         any(definitions_in(plan), javas) || any(senses_in(plan), [](const Sense* sense) {
           return sense->spelled == Value::Kind::text;
         });
}

std::string levels(const char* word, const Levels& all) {
  auto text = fmt::format("\n    ({}", word);
  for (const auto& level : all) {
    std::vector<std::string> lines;
    lines.reserve(level.size());
    for (const auto& [name, trigger, action, frequency, retries, comment] : level)
      lines.push_back(fmt::format("({} {} {}{}{}{})", name, condition("trigger", trigger),
                                  to_text(action), frequency ? " " + to_text(*frequency) : "",
                                  retries ? fmt::format(" {}", *retries) : "", remark(comment)));
    text += "\n      (" + support::join(lines, "\n       ") + ")";
  }
  return text + ")";
}

}  // namespace

std::string to_text(const Span& span) {
  return fmt::format("({} {})", support::name_of(span.unit), digits(span.amount));
}

std::string to_text(const Arguments& arguments) {
  std::vector<std::string> parts;
  parts.reserve(arguments.size());
  for (const auto& [name, value] : arguments)
    parts.push_back((name.empty() ? "" : "$" + name + "=") + value_text(value));
  return support::join(parts, ", ");
}

std::string to_text(const Name& call) {
  return call.text + (call.arguments.empty() ? "" : "(" + to_text(call.arguments) + ")");
}

std::string to_text(const Senses& senses) {
  std::vector<std::string> parts;
  for (const auto& sense : senses) {
    const auto& [name, value, relation, bare] = sense;
    auto& text = parts.emplace_back(to_text(name));
    if (const auto* number = std::get_if<double>(&value)) text += " " + digits(*number);
    if (const auto* word = std::get_if<std::string>(&value))
      text += " " + value_text({sense.spelled, *word});
    if (value.index() != 0) text += " " + support::name_of(relation);
    if (!bare) text = fmt::format("({})", text);
  }
  return support::join(parts, " ");
}

std::string to_text(const Plan& plan) {
  // Pogamut refuses even a `nil` for the time and the goal that its parts do not have.
  const bool terse = is_for_pogamut(plan);
  const auto time_of = [&](const std::optional<Span>& span) {
    return span ? " " + to_text(*span) : terse ? "" : " nil";
  };
  std::string text = "(\n";
  if (!plan.documentation.empty())
    text += "  (documentation \"" + support::join(plan.documentation, "\" \"") + "\")\n";
  for (const auto& [name, time, steps, comment] : plan.patterns)
    text += fmt::format("  (AP {}{} ({}){})\n", defined(name), time_of(time), to_text(steps),
                        remark(comment));
  for (const auto& [name, time, goal, elements, comment] : plan.competences)
    text += fmt::format("  (C {}{}{}{}{})\n", defined(name), time_of(time),
                        terse && goal.empty() ? "" : " " + condition("goal", goal),
                        levels("elements", elements), remark(comment));
  for (const auto& [name, goal, action] : plan.adoptions)
    text += fmt::format("  (AD {} ({} ({})))\n", defined(name), condition("goal", goal),
                        to_text(action));
  if (const auto& root = plan.collection)
    text += fmt::format("  ({} {} {}{}{})\n", root->kind, root->name, condition("goal", root->goal),
                        levels("drives", root->drives), remark(root->comment));
  return text + ")\n";
}

}  // namespace jalad::reflexes
