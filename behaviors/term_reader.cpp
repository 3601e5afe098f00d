#include "behaviors/term_reader.h"

#include <charconv>
#include <set>

#include "behaviors/unit_class.h"
#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using Kind = Syntax::Kind;
using Sort = TermReader::Sort;

/// In a condition once it is multiplied out, and in a row of a formula.
constexpr std::size_t most_comparisons = 256;
constexpr std::size_t most_operators = 32;

Sort sort_of(Sensor::Argument argument) {
  return argument == Sensor::Argument::units ? Sort::units : Sort::resource;
}

Relation opposite(Relation relation) {
  using enum Relation;
  return std::array{at_least, greater, unequal, equal, less, at_most}.at(
      static_cast<std::size_t>(relation));
}

std::size_t size_of(const Condition& condition) {
  std::size_t size = 0;
  for (const auto& all : condition.alternatives) size += all.size();
  return size;
}

}  // namespace

void TermReader::refuse(const Syntax& node, const std::string& cause) const {
  throw support::InputError("{}:{}:{}: {}", source, node.line, node.column, cause);
}

void TermReader::refuse_name(const Syntax& node, const std::string& cause,
                             const std::vector<std::string>& known) const {
  const auto meant = support::nearest(node.text, known);
  refuse(node, meant ? fmt::format("{}; did you mean '{}'?", cause, *meant) : cause);
}

void TermReader::refuse_repeats(const Syntax& node, const char* what, bool (*single)(Kind)) const {
  std::set<Kind> given;
  for (const auto& part : node.parts) {
    if (single(part.kind) && !given.insert(part.kind).second)
      refuse(part, fmt::format("the {} says this twice", what));
  }
}

Sort TermReader::sort_in(const Goal& goal, const Parameter& parameter) const {
  auto condition = goal.success;
  for (const auto& all : goal.unless.value_or(Condition()).alternatives)
    condition.alternatives.push_back(all);
  for (const auto& sensor : sensors_in(condition)) {
    if (game::contains(sensor.arguments, Term(parameter)))
      return sort_of(vocabulary.sensor(sensor.name).argument);
  }
  auto bound = condition;
  behaviors::bind(bound, {{parameter.name, 0}});
  return bound == condition ? Sort::anything : Sort::number;
}

int TermReader::integer(const Syntax& node, int least, int most) const {
  int value = 0;
  const char* end = node.text.data() + node.text.size();
  const auto [stop, error] = std::from_chars(node.text.data(), end, value);
  if (error != std::errc() || stop != end || value < least || value > most) {
    refuse(node, fmt::format("expected a whole number from {} to {}", least, most));
  }
  return value;
}

Term TermReader::term(const Syntax& node, Sort sort) {
  if (node.kind == Kind::parameter) {
    const auto found = parameters.find(node.text);
    if (found == parameters.end()) {
      std::vector<std::string> known;
      for (const auto& entry : parameters) known.push_back(entry.first);
      refuse_name(node, fmt::format("the goal has no parameter ${}", node.text), known);
    }
    if (found->second == Sort::anything) found->second = sort;
    if (sort != Sort::anything && found->second != sort) {
      refuse(node, fmt::format("${} stands for another kind of thing elsewhere", node.text));
    }
    return Parameter{node.text};
  }
  if (node.kind == Kind::call || node.kind == Kind::chain) {
    if (sort == Sort::units || sort == Sort::resource)
      refuse(node, "expected a word, and no formula");
    if (node.parts.size() == 1 && !vocabulary.sensors().contains(node.parts[0].text)) {
      std::vector<std::string> known;
      for (const auto& entry : vocabulary.sensors()) known.push_back(entry.first);
      refuse_name(node.parts[0],
                  fmt::format("expected a number or $parameter, found '{}'", node.parts[0].text),
                  known);
    }
    return as_term(operand(node));
  }
  if (sort == Sort::number && node.kind == Kind::name && vocabulary.sensors().contains(node.text))
    return as_term(sensor_call({Kind::call, "", node.line, node.column, {node}}));
  if (sort == Sort::number || (sort == Sort::anything && node.kind == Kind::number))
    return integer(node);
  if (sort == Sort::resource) return support::name_of(resource(node));
  return sort == Sort::units ? units(node) : node.text;
}

game::Resource TermReader::resource(const Syntax& node) const {
  return at(node, [&] { return support::parse_named<game::Resource>(node.text, "resource"); });
}

std::string TermReader::units(const Syntax& node) const {
  const auto& rules = vocabulary.rules();
  if (const auto type = rules.find(node.text)) return rules.role_of(*type);
  if (!UnitClass(rules, node.text).valid())
    refuse(node, support::unknown("role", node.text, UnitClass::known(rules)));
  return node.text;
}

game::Place TermReader::place(const Syntax& node) const {
  using game::Anchor;
  game::Place result{at(node, [&] {
    return support::parse_named<Anchor>(support::lowercase(node.parts[0].text), "place");
  })};
  auto part = node.parts.begin() + 1;
  const bool given = part != node.parts.end() && part->kind != Kind::pair;
  if (result.anchor == Anchor::way) {
    if (!given) refuse(node, "say what percentage of the way, as in way(50)");
    result.number = integer(*part++, 0, 100);
  } else if (result.anchor == Anchor::beside) {
    if (!given || !vocabulary.rules().resolve(part->text, game::Race::human))
      refuse(node, "say beside which building, as in beside(barracks)");
    result.role = units(*part++);
  } else if (result.anchor == Anchor::expansion && given) {
    result.number = integer(*part++, 1, game::largest_map_side) - 1;
  }
  std::set<int*> said;
  for (; part != node.parts.end(); ++part) {
    if (part->kind != Kind::pair) refuse(*part, "this place takes no such argument");
    const auto word = support::lowercase(part->parts[0].text);
    int& measure = word == "within"                    ? result.radius
                   : word == "left" || word == "right" ? result.left
                                                       : result.ahead;
    if (!said.insert(&measure).second) refuse(*part, "the place says this twice");
    measure = integer(part->parts[1], 0, game::largest_map_side) *
              (word == "behind" || word == "right" ? -1 : 1);
  }
  return result;
}

Call TermReader::sensor_call(const Syntax& node) {
  const Sensor& sensor =
      at(node, [&]() -> const Sensor& { return vocabulary.sensor(node.parts[0].text); });
  const bool plain = sensor.argument == Sensor::Argument::none;
  const bool placed = node.parts.back().kind == Kind::anchored;
  if (node.parts.size() != (plain ? 1 : placed ? 3 : 2))
    refuse(node, fmt::format("{} takes {} argument", sensor.name, plain ? "no" : "one"));
  if (placed && !sensor.counted) refuse(node, sensor.name + " cannot be asked about a place");
  if (sensor.needs_party && !has_party)
    refuse(node, fmt::format("{} is only known inside a group, or in the 'until' of an order",
                             sensor.name));
  Call call{sensor.name};
  if (!plain) call.arguments = {term(node.parts[1], sort_of(sensor.argument))};
  if (placed) call.place = place(node.parts[2]);
  return call;
}

Operand TermReader::operand(const Syntax& node) {
  const auto side = [&](std::size_t i) { return term(node.parts[i], Sort::number); };
  if (node.kind == Kind::chain) {
    if (node.parts.size() / 2 > most_operators)
      refuse(node, fmt::format("a formula can have at most {} operators in a row", most_operators));
    Call whole{node.parts[1].text, {side(0), side(2)}};
    for (std::size_t i = 3; i < node.parts.size(); i += 2)
      whole = {node.parts[i].text, {as_term(std::move(whole)), side(i + 1)}};
    return whole;
  }
  if (node.kind != Kind::call) return term(node, Sort::number);
  const auto& name = node.parts[0].text;
  if ((name != "min" && name != "max") ||
      (node.parts.size() != 3 && vocabulary.sensors().contains(name)))
    return sensor_call(node);
  if (node.parts.size() != 3) refuse(node, name + " takes two numbers");
  return Call{name, {side(1), side(2)}};
}

Condition TermReader::condition(const Syntax& node, bool negated) {
  if (node.kind == Kind::negation) return condition(node.parts[0], !negated);
  if (node.kind == Kind::comparison) {
    const auto relation = support::parse_named<Relation>(node.parts[1].text);
    return {{{{operand(node.parts[0]), negated ? opposite(relation) : relation,
               operand(node.parts[2])}}}};
  }
  auto whole = condition(node.parts[0], negated);
  for (std::size_t i = 1; i < node.parts.size(); ++i) {
    auto& ours = whole.alternatives;
    const auto next = condition(node.parts[i], negated);
    if ((node.kind == Kind::conjunction) == negated) {
      ours.insert(ours.end(), next.alternatives.begin(), next.alternatives.end());
      continue;
    }
    if (ours.size() * next.alternatives.size() > 1 &&
        size_of(whole) * next.alternatives.size() + size_of(next) * ours.size() > most_comparisons)
      refuse(node,
             fmt::format("multiplied out, this has more than {} comparisons", most_comparisons));
    const auto count = ours.size();
    ours.reserve(count * next.alternatives.size());
    for (auto j = count; j < count * next.alternatives.size(); ++j) ours.push_back(ours[j % count]);
    for (std::size_t j = 0; j < ours.size(); ++j) {
      const auto& more = next.alternatives[j / count];
      ours[j].insert(ours[j].end(), more.begin(), more.end());
    }
  }
  return whole;
}

Call TermReader::goal_call(const Syntax& node, bool formulas) {
  const Goal& definition =
      at(node, [&]() -> const Goal& { return vocabulary.goal(node.parts[0].text); });
  if (node.parts.size() != definition.parameters.size() + 1) {
    refuse(node, fmt::format("expected {}({})", definition.name,
                             support::join(definition.parameters, ", ")));
  }
  Call call{definition.name};
  for (const auto& parameter : definition.parameters) {
    const auto& part = node.parts[call.arguments.size() + 1];
    if (part.kind == Kind::anchored) refuse(part, "a goal takes no place");
    call.arguments.push_back(term(part, sort_in(definition, {parameter})));
    const auto spells = definition.is_deed() && parameter == "spell" && definition.name == "use"
                            ? vocabulary.rules().spell_names()
                            : std::vector<std::string>();
    if (!spells.empty() && part.kind == Kind::name && !game::contains(spells, part.text))
      refuse(part, support::unknown("spell", part.text, spells));
    if (!formulas && formula_in(call.arguments.back()) != nullptr)
      refuse(part, "only the goal of a step can have a formula");
  }
  return call;
}

}  // namespace jalad::behaviors
