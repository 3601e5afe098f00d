#include "planexec/reflexes/linking.h"

#include <algorithm>

#include "support/error.h"
#include "support/text.h"

namespace jalad::reflexes {
namespace {

using Kind = Posh::Target::Kind;

std::string loosely(const std::string& name) {
  auto plain = support::lowercase(name);
  std::replace(plain.begin(), plain.end(), '_', '-');
  return plain;
}

std::optional<std::size_t> find(const std::vector<std::string>& names, const std::string& name,
                                bool exactly) {
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (names[i].size() == name.size() &&
        (exactly ? names[i] == name : loosely(names[i]) == loosely(name)))
      return i;
  }
  return std::nullopt;
}

std::optional<game::Cycle> limit_of(const std::optional<Span>& time) {
  return time && time->amount > 0 ? std::optional(time->cycles()) : std::nullopt;
}

}  // namespace

Linker::Linker(const Plan& plan, const Repertoire& repertoire)
    : plan_(plan), repertoire_(repertoire) {
  for (const auto& pattern : plan.patterns) node_names_.push_back(pattern.name.text);
  for (const auto& competence : plan.competences) node_names_.push_back(competence.name.text);
}

Posh::Target Linker::target(const Name& name, bool may_sense) {
  for (const bool exactly : {true, false}) {
    if (const auto node = find(node_names_, name.text, exactly)) return {Kind::node, *node};
    if (const auto act = find(repertoire_.acts, name.text, exactly)) return {Kind::act, *act};
    if (const auto sense = find(repertoire_.senses, name.text, exactly); sense && may_sense)
      return {Kind::sense, *sense};
  }
  auto known = repertoire_.acts;
  known.insert(known.end(), node_names_.begin(), node_names_.end());
  if (may_sense) known.insert(known.end(), repertoire_.senses.begin(), repertoire_.senses.end());
  complain(name.place, support::unknown("act", name.text, known));
  return {};
}

std::vector<Posh::Test> Linker::tests(const Senses& senses) {
  std::vector<Posh::Test> all;
  for (const auto& sense : senses) {
    auto index = find(repertoire_.senses, sense.name.text, true);
    if (!index) index = find(repertoire_.senses, sense.name.text, false);
    if (!index)
      complain(sense.name.place, support::unknown("sense", sense.name.text, repertoire_.senses));
    if (index && *index < repertoire_.numeric && std::holds_alternative<std::string>(sense.value))
      complain(sense.name.place,
               fmt::format("'{0}' gives a number, so compare it with one, as in ({0} 5 >)",
                           sense.name.text));
    all.push_back({index.value_or(0), sense});
  }
  return all;
}

std::vector<Posh::Branch> Linker::branches(const Levels& levels) {
  std::vector<Posh::Branch> all;
  for (std::size_t level = 0; level < levels.size(); ++level) {
    for (const auto& element : levels[level])
      all.push_back({element.name, level, tests(element.trigger), target(element.action, false),
                     element.frequency ? element.frequency->cycles() : game::Cycle(),
                     element.retries});
  }
  return all;
}

std::vector<Posh::Node> Linker::nodes() {
  std::vector<Posh::Node> all;
  for (const auto& pattern : plan_.patterns) {
    auto& steps =
        all.emplace_back(Posh::Node{pattern.name.text, false, limit_of(pattern.time)}).steps;
    for (const auto& step : pattern.steps) {
      steps.push_back(step.bare ? target(step.name, true)
                                : Posh::Target{Kind::sense, tests({step})[0].sense, step});
      if (steps.back().kind == Kind::node && &step != &pattern.steps.back())
        complain(step.name.place, fmt::format("'{}' must come last, since a drive does not come "
                                              "back from a competence or action pattern",
                                              step.name.text));
    }
  }
  for (const auto& competence : plan_.competences)
    all.push_back({competence.name.text, true, limit_of(competence.time), tests(competence.goal),
                   branches(competence.elements)});
  return all;
}

void Linker::report(const std::string& source) const {
  std::vector<std::string> lines;
  for (const auto& [place, cause] : problems_)
    lines.push_back(fmt::format("{}:{}:{}: {}", source, place.first, place.second, cause));
  if (!lines.empty()) throw support::InputError("{}", support::join(lines, "\n"));
}

}  // namespace jalad::reflexes
