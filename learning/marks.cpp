#include "learning/marks.h"

#include <algorithm>
#include <set>
#include <span>

#include "behaviors/parse.h"
#include "behaviors/print.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::learning {
namespace {

using namespace behaviors;
using support::InputError;

/// Stands for a number until the deeds have shown it.
constexpr int unknown_number = 999'999;

struct Unsaid : InputError {
  using InputError::InputError;
};

/// The deeds from one mark to the next, and their labels.
struct Span {
  std::span<const Deed> deeds;
  std::span<Labels> labels;
};

bool is_number(const std::string& text) {
  return std::all_of(text.begin(), text.end(), [](char c) { return c >= '0' && c <= '9'; });
}

bool takes_a_word(const Goal& goal, const std::string& parameter) {
  const auto sensors = sensors_in(goal.success);
  return goal.is_deed() || std::any_of(sensors.begin(), sensors.end(), [&](const Call& sensor) {
           return game::contains(sensor.arguments, Term(Parameter{parameter}));
         });
}

std::string recognized_word(const Goal& goal, std::size_t place, const Span& span) {
  for (const auto& labels : span.labels) {
    for (const auto& label : labels) {
      if (label.name == goal.name) return word(label.arguments[place]);
    }
  }
  throw Unsaid("it does not say which {}", goal.parameters[place]);
}

/// In a hurry, people leave out brackets, arguments and their order.
Call read_mark(std::string text, const Span& span, const Vocabulary& vocabulary) {
  std::replace_if(
      text.begin(), text.end(), [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
  std::vector<std::string> words;
  for (const auto part : support::split(text, ' ')) {
    if (!part.empty()) words.emplace_back(part);
  }
  if (words.empty()) throw InputError("it names no goal");
  const auto& goal = vocabulary.goal(
      vocabulary.goals().contains(words[0]) ? words[0] : support::lowercase(words[0]));
  words.erase(words.begin());
  std::vector<std::string> arguments;
  for (const auto& parameter : goal.parameters) {
    const bool number = !takes_a_word(goal, parameter);
    const auto given = std::find_if(words.begin(), words.end(), [&](const std::string& one) {
      return is_number(one) == number;
    });
    arguments.push_back(given != words.end() ? support::lowercase(*given)
                        : number             ? std::to_string(unknown_number)
                                             : recognized_word(goal, arguments.size(), span));
    if (given != words.end()) words.erase(given);
  }
  return parse_goal(goal.name + "(" + support::join(arguments, ", ") + ")", "the mark", vocabulary);
}

void fill_numbers(Call& goal, const Span& span, const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  int reached = 0;
  for (const auto& threshold : thresholds(vocabulary.success(goal))) {
    for (const auto& deed : span.deeds) {
      if (threshold.amount != unknown_number || !vocabulary.advances(deed.aim, threshold.sensor))
        continue;
      const auto at = [&](game::Cycle cycle) {
        return vocabulary.read(threshold.sensor, demonstration.at(cycle));
      };
      reached = std::max({reached, at(deed.when.start) + 1, at(deed.when.end)});
    }
  }
  std::replace(goal.arguments.begin(), goal.arguments.end(), Term(unknown_number), Term(reached));
}

/// No sensor says which orders serve a goal that `means done`, so that goes by their kind.
bool is_part_of(const Deed& deed, const Call& goal, const Vocabulary& vocabulary) {
  const auto& definition = vocabulary.goal(goal.name);
  if (!definition.is_deed()) return false;
  if (definition.when)
    return deed.order.product && vocabulary.rules()[*deed.order.product].weapon &&
           !vocabulary.rules()[*deed.order.product].is_worker();
  if (goal.name == "use" || casts(deed.aim.verb))
    return casts(deed.aim.verb) && goal == Call{"use", {deed.aim.subject}};
  return goal.name == "wall" ? deed.aim.verb == Verb::build : deed.aim.verb >= Verb::attack;
}

void apply(const std::string& text, const Span& span, const Demonstration& demonstration) {
  const auto& vocabulary = demonstration.vocabulary();
  auto goal = read_mark(text, span, vocabulary);
  if (goal == win_goal()) return;
  fill_numbers(goal, span, demonstration);
  const auto success = vocabulary.success(goal);
  std::set<game::TypeId> products;
  bool used = false;
  // Backwards, so that what a deed leads to is known.
  for (auto i = span.deeds.size(); i-- > 0;) {
    const auto& deed = span.deeds[i];
    const auto& product = deed.order.product;
    const bool needed = product && std::any_of(products.begin(), products.end(), [&](auto later) {
                          return vocabulary.rules().leads_to(*product, later);
                        });
    if (!(needed || vocabulary.advances(deed.aim, success) || is_part_of(deed, goal, vocabulary)) ||
        vocabulary.holds(success, demonstration.at(deed.when.start)))
      continue;
    if (product) products.insert(*product);
    // The mark takes the place of the broader goals that were guessed.
    std::erase_if(span.labels[i], [&](const Call& label) {
      return match(label, goal) || label.name != "have" || !product;
    });
    span.labels[i].insert(span.labels[i].begin(), goal);
    used = true;
  }
  if (!used) throw InputError("no order before the next mark does anything for it");
}

}  // namespace

void check_mark(const std::string& text, const Vocabulary& vocabulary) {
  try {
    read_mark(text, {}, vocabulary);
  } catch (const Unsaid&) {
    // The orders will show it.
  }
}

std::vector<std::string> apply_marks(const std::vector<Deed>& deeds,
                                     const Demonstration& demonstration,
                                     std::vector<Labels>& labels) {
  std::vector<std::pair<game::Cycle, std::string>> marks;
  for (const auto& [state, events] : demonstration.trace().frames) {
    for (const auto& event : events) {
      const auto* mark = std::get_if<traces::Mark>(&event);
      if (mark != nullptr && !mark->note.value_or(false))
        marks.emplace_back(state.cycle, mark->text);
    }
  }
  const auto first_from = [&](game::Cycle cycle) -> std::size_t {
    return std::partition_point(deeds.begin(), deeds.end(),
                                [&](const Deed& deed) { return deed.when.start < cycle; }) -
           deeds.begin();
  };
  std::vector<std::string> unused;
  for (std::size_t i = 0; i < marks.size(); ++i) {
    const auto& [cycle, text] = marks[i];
    const auto from = first_from(cycle);
    const auto size = (i + 1 < marks.size() ? first_from(marks[i + 1].first) : deeds.size()) - from;
    try {
      apply(text, {std::span(deeds).subspan(from, size), std::span(labels).subspan(from, size)},
            demonstration);
    } catch (const InputError& error) {
      unused.push_back(fmt::format("'goal {}' at cycle {}: {}", text, cycle.count(), error.what()));
    }
  }
  return unused;
}

}  // namespace jalad::learning
