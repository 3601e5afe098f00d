#include "arena/repair/keep_list.h"

#include <sstream>

#include "behaviors/print.h"
#include "support/error.h"
#include "support/text.h"

namespace jalad::arena {
namespace {

using behaviors::Behavior;
using behaviors::Step;
using support::InputError;

std::string single_spaced(const std::string& text) {
  std::vector<std::string> words;
  std::istringstream stream(text);
  for (std::string word; stream >> word;) words.push_back(word);
  return support::join(words, " ");
}

bool answers_to(const Step& step, const std::string& words) {
  const auto text = headline(step) + " ";
  return !words.empty() &&
         (step.name == words || text.starts_with(words + " ") || text.starts_with(words + "("));
}

int copies_of(const Step& wanted, const Behavior& behavior) {
  int copies = 0;
  for_each_step(behavior.body, [&](const Step& step) { copies += step == wanted ? 1 : 0; });
  return copies;
}

/// With something else in place of the stored step that a fix would take `blamed` to mean.
std::optional<Behavior> without_blamed(const Behavior& behavior, const std::string& blamed,
                                       const behaviors::Vocabulary& vocabulary) {
  const Step hold{behaviors::Action{behaviors::Verb::hold}};
  const diagnosis::Edit replacement{diagnosis::Edit::Kind::replace_step, {hold, hold}};
  return apply(diagnosis::Remedy{.fix = {.edits = {replacement}}, .step = blamed}, behavior,
               vocabulary);
}

}  // namespace

KeepList::KeepList(const std::vector<std::string>& entries, const casebase::Snapshot& cases) {
  std::vector<std::string> names;
  names.reserve(cases.cases.size());
  for (const auto& entry : cases.cases) names.push_back(entry.behavior.name);
  for (const auto& entry : entries) {
    const auto colon = entry.find(':');
    const auto name = single_spaced(entry.substr(0, colon));
    const auto* found = cases.find(name);
    if (found == nullptr)
      throw InputError("cannot keep {}", support::unknown("behavior", name, names));
    if (colon == std::string::npos) {
      behaviors_.insert(name);
      continue;
    }
    const auto words = single_spaced(entry.substr(colon + 1));
    const auto before = steps_.size();
    std::vector<std::string> others;
    for_each_step(found->behavior.body, [&](const Step& step) {
      if (answers_to(step, words)) steps_.emplace(name, step);
      others.push_back(behaviors::without_clauses(headline(step)));
    });
    if (steps_.size() == before)
      throw InputError("cannot keep a step of {}: {}", name,
                       support::unknown("step", words, others));
  }
}

std::optional<std::string> KeepList::touched(const Behavior& before, const Behavior& after,
                                             const std::optional<std::string>& blamed,
                                             const behaviors::Vocabulary& vocabulary) const {
  if (behaviors_.contains(before.name)) return before.name;
  if (!steps_.contains(before.name)) return std::nullopt;
  // A step that is moved reads the same afterwards.
  const auto marked = blamed ? without_blamed(before, *blamed, vocabulary) : std::nullopt;
  for (auto [kept, end] = steps_.equal_range(before.name); kept != end; ++kept) {
    const auto& step = kept->second;
    const int copies = copies_of(step, before);
    if (copies_of(step, after) < copies || (marked && copies_of(step, *marked) < copies))
      return before.name + ": " + behaviors::without_clauses(headline(step));
  }
  return std::nullopt;
}

void KeepList::check(const diagnosis::Remedy& remedy, const casebase::Snapshot& cases) const {
  const auto* entry = cases.find(remedy.behavior);
  const auto after =
      entry != nullptr ? apply(remedy, entry->behavior, cases.vocabulary) : std::nullopt;
  if (!after) return;
  if (const auto kept = touched(entry->behavior, *after, step_acted_on(remedy), cases.vocabulary))
    throw InputError("this fix would change '{}', which is to be kept; choose another fix", *kept);
}

std::optional<std::string> step_acted_on(const diagnosis::Remedy& remedy) {
  return acts_on_step(remedy.fix) ? remedy.step : std::nullopt;
}

}  // namespace jalad::arena
