#include "planexec/reflexes/linking.h"

#include <algorithm>

#include "planexec/reflexes/arguments.h"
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

std::string letters_of(const std::string& name) {
  auto plain = loosely(name);
  std::erase(plain, '-');
  return plain;
}

enum class Spelling { exact, loose, java };
constexpr std::array spellings{Spelling::exact, Spelling::loose, Spelling::java};

std::optional<std::size_t> find(const std::vector<std::string>& names, const std::string& name,
                                Spelling spelling) {
  const auto dot = name.rfind('.');
  if (spelling == Spelling::java && dot == std::string::npos) return std::nullopt;
  auto java_class = spelling == Spelling::java ? letters_of(name.substr(dot + 1)) : "";
  // Pogamut's own act for doing nothing.
  if (java_class == "donothing" && game::contains(names, "succeed")) java_class = "succeed";
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (spelling == Spelling::java
            ? letters_of(names[i]) == java_class
            : names[i].size() == name.size() &&
                  (spelling == Spelling::exact ? names[i] == name
                                               : loosely(names[i]) == loosely(name)))
      return i;
  }
  return std::nullopt;
}

std::vector<std::string> texts_of(const std::vector<const Name*>& names) {
  std::vector<std::string> texts;
  texts.reserve(names.size());
  for (const auto* name : names) texts.push_back(name->text);
  return texts;
}

std::optional<Posh::Target> look_up(const std::string& name, const std::vector<std::string>& nodes,
                                    const Repertoire& repertoire, bool may_sense) {
  for (const auto spelling : spellings) {
    if (const auto node = find(nodes, name, spelling); node && spelling != Spelling::java)
      return {{Kind::node, *node}};
    if (const auto act = find(repertoire.acts, name, spelling)) return {{Kind::act, *act}};
    if (const auto sense = find(repertoire.senses, name, spelling); sense && may_sense)
      return {{Kind::sense, *sense}};
  }
  return std::nullopt;
}

std::optional<game::Cycle> limit_of(const std::optional<Span>& time) {
  return time && time->amount > 0 ? std::optional(time->cycles()) : std::nullopt;
}

}  // namespace

std::vector<std::string> unused_arguments(const Plan& plan, const Repertoire& all,
                                          const Repertoire& plain, const std::string& source) {
  const auto definitions = definitions_in(plan);
  const auto nodes = texts_of(definitions);
  std::vector<std::string> found;
  for (const auto* call : calls_in(plan)) {
    const auto& [text, place] = *call;
    const auto target = call->arguments.empty() ? std::nullopt : look_up(text, nodes, all, true);
    if (!target) continue;
    const auto where = fmt::format("{}:{}:{}: '{}'", source, place.line, place.column, text);
    if (target->kind != Kind::node) {
      if (target->index < (target->kind == Kind::act ? plain.acts : plain.senses).size())
        found.push_back(where + " ignores its arguments; only senses and acts in Lua take any");
    } else if (const auto room = definitions[target->index]->arguments.size();
               room < call->arguments.size() && call->arguments[room].name.empty()) {
      found.push_back(where + " has fewer variables than it is given arguments; add to its vars");
    }
  }
  return found;
}

Linker::Linker(const Plan& plan, const Repertoire& repertoire)
    : plan_(plan), repertoire_(repertoire), node_names_(texts_of(definitions_in(plan))) {}

void Linker::check_variables(const Name& call) {
  for (const auto& [name, value] : call.arguments) {
    if (value.kind == Value::Kind::variable && value_of(value.spelling, variables_) == nullptr)
      complain(call.place,
               fmt::format("there is no ${0} here; a C, AP or AD declares one after its "
                           "name, as in vars(${0}=1)",
                           value.spelling));
  }
}

Posh::Target Linker::target(const Name& name, bool may_sense) {
  check_variables(name);
  if (const auto found = look_up(name.text, node_names_, repertoire_, may_sense))
    return {found->kind, found->index, {name}};
  auto known = repertoire_.acts;
  known.insert(known.end(), node_names_.begin(), node_names_.end());
  if (may_sense) known.insert(known.end(), repertoire_.senses.begin(), repertoire_.senses.end());
  complain(name.place, support::unknown("act", name.text, known));
  return {};
}

std::vector<Posh::Test> Linker::tests(const Senses& senses) {
  std::vector<Posh::Test> all;
  for (const auto& sense : senses) {
    check_variables(sense.name);
    std::optional<std::size_t> index;
    for (const auto spelling : spellings) {
      if (!index) index = find(repertoire_.senses, sense.name.text, spelling);
    }
    if (!index)
      complain(sense.name.place, support::unknown("sense", sense.name.text, repertoire_.senses));
    if (index && *index < repertoire_.numeric && std::holds_alternative<std::string>(sense.value) &&
        (sense.spelled == Value::Kind::word || sense.spelled == Value::Kind::text))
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
  const auto add = [&](const Name& name) -> Posh::Node& {
    variables_ = name.arguments;
    return all.emplace_back(Posh::Node{.name = name.text, .variables = variables_});
  };
  for (const auto& pattern : plan_.patterns) {
    auto& node = add(pattern.name);
    node.limit = limit_of(pattern.time);
    for (const auto& step : pattern.steps)
      node.steps.push_back(step.bare ? target(step.name, true)
                                     : Posh::Target{Kind::sense, tests({step})[0].sense, step});
  }
  for (const auto& competence : plan_.competences) {
    auto& node = add(competence.name);
    node.competence = true;
    node.limit = limit_of(competence.time);
    node.goal = tests(competence.goal);
    node.elements = branches(competence.elements);
  }
  for (const auto& adoption : plan_.adoptions) {
    auto& node = add(adoption.name);
    node.adoption = true;
    node.goal = tests(adoption.goal);
    node.steps = {target(adoption.action, false)};
  }
  variables_.clear();
  return all;
}

void Linker::report(const std::string& source) const {
  std::vector<std::string> lines;
  for (const auto& [place, cause] : problems_)
    lines.push_back(fmt::format("{}:{}:{}: {}", source, place.first, place.second, cause));
  if (!lines.empty()) throw support::InputError("{}", support::join(lines, "\n"));
}

void redirect_calls(Plan& plan, const std::string& before, const std::string& after) {
  const auto parts = texts_of(definitions_in(plan));
  const auto redirect = [&](Name& call) {
    if (loosely(call.text) == loosely(before) && !game::contains(parts, call.text))
      call.text = after;
  };
  const auto redirect_all = [&](Levels& levels) {
    for (auto& level : levels) {
      for (auto& element : level) redirect(element.action);
    }
  };
  if (plan.collection) redirect_all(plan.collection->drives);
  for (auto& competence : plan.competences) redirect_all(competence.elements);
  for (auto& adoption : plan.adoptions) redirect(adoption.action);
  for (auto& pattern : plan.patterns) {
    for (auto& step : pattern.steps) {
      if (step.bare) redirect(step.name);
    }
  }
}

}  // namespace jalad::reflexes
