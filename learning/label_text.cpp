#include "learning/label_text.h"

#include <charconv>
#include <set>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "learning/deeds.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::learning {
namespace {

using support::InputError;
using Goals = std::vector<std::string>;

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t")));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

int order_number(std::string_view text, int orders) {
  text = trimmed(text);
  int number = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, number).ptr != end || number < 1 || number > orders)
    throw InputError("expected the number of an order, from 1 to {}, and then ':'", orders);
  return number;
}

Goals goals_in(std::string_view text, const behaviors::Vocabulary& vocabulary) {
  Goals goals;
  std::string goal;
  int depth = 0;
  for (std::size_t i = 0; i <= text.size(); ++i) {
    if (i < text.size() && (text[i] != ',' || depth > 0)) {
      depth += text[i] == '(' ? 1 : text[i] == ')' ? -1 : 0;
      goal += text[i];
    } else if (const auto whole = std::exchange(goal, ""); !trimmed(whole).empty()) {
      const auto label = trimmed(whole);
      goals.push_back(
          to_text(behaviors::parse_goal(label, fmt::format("'{}'", label), vocabulary)));
    }
  }
  return goals;
}

}  // namespace

std::string labels_as_text(const traces::Trace& trace, const behaviors::Vocabulary& vocabulary) {
  const Demonstration demonstration(trace, vocabulary);
  Omissions omissions;
  std::set<int> effective;
  for (const auto& deed : find_deeds(demonstration, omissions)) effective.insert(deed.number);
  auto text =
      "# ORDER: GOALS, the broadest first. A range such as 12-40 labels several at once.\n" +
      to_text(behaviors::Library{demonstration.goals()});
  int number = 0;
  traces::for_each_order(trace, [&](const traces::Frame& frame, const traces::OrderGiven& given) {
    if (!effective.contains(++number) && given.command.goals.empty()) return;
    text += fmt::format("{:>4}: {:<40} # cycle {}: {}\n", number,
                        support::join(given.command.goals, ", "), frame.state.cycle.count(),
                        describe(given, vocabulary.rules()));
  });
  return text;
}

int set_labels(traces::Trace& trace, std::string_view text, const std::string& source,
               behaviors::Vocabulary vocabulary) {
  std::vector<Goals*> orders;
  traces::for_each_order(trace, [&](const traces::Frame& /*frame*/, traces::OrderGiven& given) {
    orders.push_back(&given.command.goals);
  });
  auto lines = support::split(text, '\n');
  std::string definitions;  // With the other lines blank, so that an error has the right number.
  for (auto& line : lines) {
    line = trimmed(line.substr(0, line.find('#')));
    if (!line.empty() && (line[0] < '0' || line[0] > '9')) definitions += std::exchange(line, {});
    definitions += '\n';
  }
  // The text may correct a goal that the trace defines, so each is read without the other.
  auto own = behaviors::parse_library(trace.header.goals.value_or(""), "\"goals\"", vocabulary);
  for (const auto& goal : own.goals) vocabulary.remove_goal(goal.name);
  for (const auto& goal : behaviors::parse_library(definitions, source, vocabulary).goals) {
    const auto old =
        std::find_if(own.goals.begin(), own.goals.end(),
                     [&](const behaviors::Goal& other) { return other.name == goal.name; });
    (old != own.goals.end() ? *old : own.goals.emplace_back()) = goal;
  }
  for (const auto& goal : own.goals) vocabulary.add(goal);
  std::map<int, Goals> wanted;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (lines[i].empty()) continue;
    try {
      const auto colon = lines[i].find(':');
      const auto range = support::split(lines[i].substr(0, colon), '-');
      const int first = order_number(range.front(), static_cast<int>(orders.size()));
      const int last = order_number(range.back(), static_cast<int>(orders.size()));
      if (colon == std::string_view::npos || range.size() > 2 || last < first)
        throw InputError("expected 'ORDER: GOALS' or 'FIRST-LAST: GOALS'");
      const auto goals = goals_in(lines[i].substr(colon + 1), vocabulary);
      for (int number = first; number <= last; ++number) wanted[number] = goals;
    } catch (const InputError& error) {
      throw InputError("{}:{}: {}", source, i + 1, error.what());
    }
  }
  // A corrected goal can have other parameters.
  std::set<std::string> checked;
  for (int number = 1; number <= std::ssize(orders); ++number) {
    for (const auto& label : wanted.contains(number) ? Goals() : *orders[number - 1]) {
      if (checked.insert(label).second)
        behaviors::parse_goal(label, fmt::format("{}: order {} keeps '{}'", source, number, label),
                              vocabulary);
    }
  }
  if (!own.goals.empty()) trace.header.goals = to_text(own);
  int changed = 0;
  for (const auto& [number, goals] : wanted)
    changed += std::exchange(*orders[number - 1], goals) != goals ? 1 : 0;
  return changed;
}

}  // namespace jalad::learning
