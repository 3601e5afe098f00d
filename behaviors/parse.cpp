#include "behaviors/parse.h"

#include <charconv>
#include <set>

#include "behaviors/syntax.h"
#include "behaviors/unit_class.h"
#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using Kind = Syntax::Kind;
using support::InputError;

using game::largest_number;

/// What may stand in a place.
enum class Sort { anything, number, units, resource };

Sort sort_of(Sensor::Argument argument) {
  return argument == Sensor::Argument::units ? Sort::units : Sort::resource;
}

/// Turns syntax into goals and behaviors, looking every word up.
class Reader {
 public:
  Reader(const std::string& source, const Vocabulary& vocabulary)
      : source_(source), vocabulary_(vocabulary) {}

  /// Gives an error from `action` the place of `node`.
  decltype(auto) at(const Syntax& node, auto&& action) const {
    try {
      return action();
    } catch (const InputError& error) {
      refuse(node, error.what());
    }
  }

  [[noreturn]] void refuse(const Syntax& node, const std::string& cause) const {
    throw InputError("{}:{}:{}: {}", source_, node.line, node.column, cause);
  }

  Goal goal(const Syntax& node) {
    const auto& head = node.parts[0].parts;
    Goal result{.name = head[0].text};
    for (std::size_t i = 1; i < head.size(); ++i) {
      if (head[i].kind != Kind::name || !parameters_.emplace(head[i].text, Sort::anything).second) {
        refuse(head[i], "expected a new parameter's name, without '$'");
      }
      result.parameters.push_back(head[i].text);
    }
    refuse_repeats(node, "goal", [](Kind /*any*/) { return true; });
    for (const auto& part : node.parts) add_trait(part, result);
    return result;
  }

  Behavior behavior(const Syntax& node) {
    for (const auto& argument : node.parts[1].parts) {
      if (argument.kind == Kind::parameter) parameters_.emplace(argument.text, Sort::anything);
    }
    refuse_repeats(node, "behavior", [](Kind kind) { return kind == Kind::origin; });
    Behavior result{.name = node.parts[0].text, .goal = goal_call(node.parts[1])};
    for (const auto& part : node.parts) {
      switch (part.kind) {
        case Kind::origin:
          result.demonstration = part.parts[0].text;
          result.demonstrated_at = game::Cycle(integer(part.parts[1], 0));
          break;
        case Kind::also:
          for (const auto& name : part.parts) result.also_shown.push_back(name.text);
          break;
        case Kind::disabled: result.enabled = false; break;
        case Kind::require: result.preconditions.push_back(condition(part.parts[0])); break;
        case Kind::alive: result.alive.push_back(condition(part.parts[0])); break;
        case Kind::constraint: result.constraints.push_back(condition(part.parts[0])); break;
        case Kind::importance:
          result.importance.push_back(
              {at(part.parts[0], [&] { return vocabulary_.goal(part.parts[0].text).name; }),
               integer(part.parts[1], 0)});
          break;
        case Kind::episode: result.episodes.push_back(episode(part, result.goal)); break;
        default: add_step(part, Flow::sequence, result.body);
      }
    }
    return result;
  }

  Call goal_call(const Syntax& node) {
    const Goal& definition =
        at(node, [&]() -> const Goal& { return vocabulary_.goal(node.parts[0].text); });
    if (node.parts.size() != definition.parameters.size() + 1) {
      refuse(node, fmt::format("expected {}({})", definition.name,
                               support::join(definition.parameters, ", ")));
    }
    Call call{definition.name};
    for (const auto& parameter : definition.parameters) {
      call.arguments.push_back(
          term(node.parts[call.arguments.size() + 1], sort_in(definition, {parameter})));
    }
    return call;
  }

  std::vector<Step> steps(const Syntax& node, const std::vector<std::string>& numbers, bool lone) {
    lone_ = lone;
    for (const auto& name : numbers) parameters_.emplace(name, Sort::number);
    std::vector<Step> all;
    for (const auto& part : node.parts) add_step(part, Flow::sequence, all);
    return all;
  }

 private:
  friend PartReader;

  /// A second clause of a kind would silently replace the first.
  void refuse_repeats(const Syntax& node, const char* what, auto&& single) const {
    std::set<Kind> given;
    for (const auto& part : node.parts) {
      if (single(part.kind) && !given.insert(part.kind).second)
        refuse(part, fmt::format("the {} says this twice", what));
    }
  }

  [[noreturn]] void refuse_name(const Syntax& node, const std::string& cause,
                                const std::vector<std::string>& known) const {
    const auto meant = support::nearest(node.text, known);
    refuse(node, meant ? fmt::format("{}; did you mean '{}'?", cause, *meant) : cause);
  }

  void add_trait(const Syntax& node, Goal& goal) {
    switch (node.kind) {
      case Kind::maintained: goal.maintained = true; break;
      case Kind::priority: goal.priority = integer(node.parts[0], 0); break;
      case Kind::importance: goal.importance = integer(node.parts[0], 0); break;
      case Kind::fading: goal.fading = game::Cycle(integer(node.parts[0], 1)); break;
      case Kind::within: goal.within = game::Cycle(integer(node.parts[0], 1)); break;
      case Kind::when:
        if (!goal.parameters.empty())
          refuse(node, "a goal that is raised by 'when' can have no parameters");
        goal.when = condition(node.parts[0]);
        break;
      case Kind::unless: goal.unless = condition(node.parts[0]); break;
      case Kind::condition: goal.success = condition(node); break;
      default: break;
    }
  }

  [[nodiscard]] Sort sort_in(const Goal& goal, const Parameter& parameter) const {
    auto condition = goal.success;
    for (const auto& all : goal.unless.value_or(Condition()).alternatives)
      condition.alternatives.push_back(all);
    for (const auto& sensor : sensors_in(condition)) {
      if (game::contains(sensor.arguments, Term(parameter)))
        return sort_of(vocabulary_.sensor(sensor.name).argument);
    }
    auto bound = condition;
    behaviors::bind(bound, {{parameter.name, 0}});
    return bound == condition ? Sort::anything : Sort::number;
  }

  [[nodiscard]] int integer(const Syntax& node, int least = -largest_number,
                            int most = largest_number) const {
    int value = 0;
    const char* end = node.text.data() + node.text.size();
    const auto [stop, error] = std::from_chars(node.text.data(), end, value);
    if (error != std::errc() || stop != end || value < least || value > most) {
      refuse(node, fmt::format("expected a whole number from {} to {}", least, most));
    }
    return value;
  }

  Term term(const Syntax& node, Sort sort) {
    if (node.kind == Kind::parameter) {
      const auto found = parameters_.find(node.text);
      if (found == parameters_.end()) {
        std::vector<std::string> known;
        for (const auto& entry : parameters_) known.push_back(entry.first);
        refuse_name(node, fmt::format("the goal has no parameter ${}", node.text), known);
      }
      if (found->second == Sort::anything) found->second = sort;
      if (sort != Sort::anything && found->second != sort) {
        refuse(node, fmt::format("${} stands for another kind of thing elsewhere", node.text));
      }
      return Parameter{node.text};
    }
    if (sort == Sort::number || (sort == Sort::anything && node.kind == Kind::number))
      return integer(node);
    if (sort == Sort::resource) return support::name_of(resource(node));
    return sort == Sort::units ? units(node) : node.text;
  }

  [[nodiscard]] game::Resource resource(const Syntax& node) const {
    return at(node, [&] { return support::parse_named<game::Resource>(node.text, "resource"); });
  }

  /// A type's name becomes its role.
  [[nodiscard]] std::string units(const Syntax& node) const {
    const auto& rules = vocabulary_.rules();
    if (const auto type = rules.find(node.text)) return rules.role_of(*type);
    if (!UnitClass(rules, node.text).valid())
      refuse(node, support::unknown("role", node.text, UnitClass::known(rules)));
    return node.text;
  }

  Operand operand(const Syntax& node) {
    if (node.kind != Kind::call) return term(node, Sort::number);
    const Sensor& sensor =
        at(node, [&]() -> const Sensor& { return vocabulary_.sensor(node.parts[0].text); });
    const bool plain = sensor.argument == Sensor::Argument::none;
    if (node.parts.size() != (plain ? 1 : 2)) {
      refuse(node, fmt::format("{} takes {} argument", sensor.name, plain ? "no" : "one"));
    }
    return plain ? Call{sensor.name}
                 : Call{sensor.name, {term(node.parts[1], sort_of(sensor.argument))}};
  }

  Condition condition(const Syntax& node) {
    Condition result;
    for (const auto& conjunction : node.parts) {
      auto& all = result.alternatives.emplace_back();
      for (const auto& one : conjunction.parts) {
        all.push_back({operand(one.parts[0]), support::parse_named<Relation>(one.parts[1].text),
                       operand(one.parts[2])});
      }
    }
    return result;
  }

  [[nodiscard]] double fraction(const Syntax& node, const char* what) const {
    const double value = std::strtod(node.text.c_str(), nullptr);
    if (value < 0 || value > 1) refuse(node, fmt::format("{} must be from 0 to 1", what));
    return value;
  }

  Episode episode(const Syntax& node, const Call& goal) {
    Episode result{Reader(source_, vocabulary_).goal_call(node.parts[0])};
    if (!match(goal, result.goal))
      refuse(node.parts[0], "an episode must be of its behavior's goal");
    result.outcome = fraction(node.parts[1], "an outcome");
    refuse_repeats(node, "episode", [](Kind kind) { return kind != Kind::pair; });
    for (const auto& part : node.parts) {
      switch (part.kind) {
        case Kind::origin: result.demonstration = part.parts[0].text; break;
        case Kind::engine: result.engine = part.parts[0].text; break;
        case Kind::opposition: result.opposition = fraction(part.parts[0], "the opposition"); break;
        case Kind::trial: result.trial_against = part.parts[0].text; break;
        case Kind::pair:
          result.situation.push_back({part.parts[0].text, integer(part.parts[1], 0)});
          break;
        default: break;
      }
    }
    return result;
  }

  /// Does nothing unless `node` is a step.
  void add_step(const Syntax& node, Flow flow, std::vector<Step>& siblings) {
    Step step;
    if (node.kind == Kind::subgoal) {
      step.what =
          Subgoal{goal_call(node.parts[1]), support::lowercase(node.parts[0].text) == "maintain"};
    } else if (node.kind == Kind::action) {
      step.what = action(node);
    } else if (node.kind == Kind::block) {
      Block block{support::parse_named<Flow>(support::lowercase(node.parts[0].text))};
      if (block.flow == Flow::repeat) block.until = condition(node.parts[1]);
      for (const auto& part : node.parts) add_step(part, block.flow, block.steps);
      step.what = std::move(block);
    } else {
      return;
    }
    refuse_repeats(node, "step", [](Kind kind) {
      return kind >= Kind::up_to && kind <= Kind::cue && kind != Kind::group;
    });
    for (const auto& part : node.parts) {
      if (part.kind == Kind::cue) step.cue = condition(part.parts[0]);
      if (part.kind == Kind::after) step.after = predecessors(part, flow, siblings);
      if (part.kind != Kind::label) continue;
      step.name = part.parts[0].text;
      if (!labels_.insert(step.name).second) refuse(part.parts[0], "another step has this name");
    }
    siblings.push_back(std::move(step));
  }

  [[nodiscard]] std::vector<std::string> predecessors(const Syntax& node, Flow flow,
                                                      const std::vector<Step>& siblings) const {
    std::vector<std::string> earlier;
    for (const auto& step : siblings) {
      if (flow == Flow::parallel && !step.name.empty()) earlier.push_back(step.name);
    }
    std::vector<std::string> result;
    for (const auto& name : node.parts) {
      if (!lone_ && !game::contains(earlier, name.text))
        refuse_name(name, "'after' must name an earlier step of the same parallel block", earlier);
      result.push_back(name.text);
    }
    return result;
  }

  Action action(const Syntax& node) {
    Action result{support::parse_named<Verb>(support::lowercase(node.parts[0].text))};
    if (has_subject(result.verb))
      result.subject =
          term(node.parts[1], result.verb == Verb::harvest ? Sort::resource : Sort::units);
    if (produces(result.verb) && node.parts[1].kind == Kind::name)
      check_product(node.parts[1], result.verb);
    for (const auto& part : node.parts) add_detail(part, result);
    if (!result.site && (result.verb == Verb::move || result.verb == Verb::patrol)) {
      refuse(node, "say where to, with 'at site(...)'");
    }
    return result;
  }

  void check_product(const Syntax& node, Verb verb) const {
    const auto& rules = vocabulary_.rules();
    const auto product = rules.resolve(node.text, game::Race::human);
    if (!product || !rules[*product].made_with)
      refuse(node, fmt::format("'{}' is not something that can be made", node.text));
    if (const Verb right = verb_for(rules[*product]); right != verb) {
      refuse(node, fmt::format("expected '{} {}'", support::name_of(right), node.text));
    }
  }

  void add_detail(const Syntax& node, Action& action) {
    const Verb verb = action.verb;
    const auto only_if = [&](bool fits) {
      if (!fits) refuse(node, fmt::format("this does not go with '{}'", support::name_of(verb)));
    };
    switch (node.kind) {
      case Kind::up_to:
        only_if(verb <= Verb::harvest);
        action.up_to = term(node.parts[0], Sort::number);
        break;
      case Kind::actor:
        only_if(produces(verb));
        action.actor = node.parts[0].text;
        if (!lone_ && !labels_.contains(action.actor))
          refuse_name(node.parts[0], "'by' must name an earlier step",
                      {labels_.begin(), labels_.end()});
        break;
      case Kind::taken_from:
        only_if(verb == Verb::build);
        action.taken_from = resource(node.parts[0]);
        break;
      case Kind::site: {
        only_if(verb == Verb::build || verb == Verb::move || verb == Verb::patrol);
        auto& site = action.site.emplace();
        for (const auto& pair : node.parts) {
          const auto measure =
              support::Json::object({{pair.parts[0].text, integer(pair.parts[1], -game::unreachable,
                                                                  game::unreachable)}});
          at(pair, [&] { support::read_into(measure, site); });
        }
        break;
      }
      case Kind::group:
        only_if(verb > Verb::harvest);
        for (const auto& pair : node.parts)
          action.group.push_back({term(pair.parts[0], Sort::number), units(pair.parts[1])});
        break;
      case Kind::share:
        only_if(verb == Verb::attack);
        action.share = integer(node.parts[0], 0, 100);
        break;
      case Kind::reinforce:
        only_if(verb == Verb::attack);
        action.reinforce = integer(node.parts[0], 1);
        break;
      default: break;
    }
  }

  const std::string& source_;
  const Vocabulary& vocabulary_;
  std::map<std::string, Sort> parameters_;
  std::set<std::string> labels_;
  bool lone_ = false;  // The step has been taken out from among those that it names.
};

}  // namespace

Library parse_library(std::string_view text, const std::string& source, Vocabulary& vocabulary) {
  const auto file = parse_file_syntax(text, source);
  Library library;
  // Goals come first, so that a behavior can use one that is defined below it.
  for (const auto& node : file.parts) {
    if (node.kind != Kind::goal) continue;
    Reader reader(source, vocabulary);
    library.goals.push_back(reader.goal(node));
    reader.at(node, [&] { vocabulary.add(library.goals.back()); });
  }
  std::set<std::string> names;
  for (const auto& node : file.parts) {
    if (node.kind != Kind::behavior) continue;
    Reader reader(source, vocabulary);
    if (!names.insert(node.parts[0].text).second)
      reader.refuse(node.parts[0], "another behavior has this name");
    library.behaviors.push_back(reader.behavior(node));
  }
  return library;
}

Library read_library(const support::Path& path, Vocabulary& vocabulary) {
  return parse_library(support::read_text(path), path.string(), vocabulary);
}

Call parse_goal(std::string_view text, const std::string& source, const Vocabulary& vocabulary) {
  return Reader(source, vocabulary).goal_call(parse_call_syntax(text, source));
}

Step parse_headline(const std::string& text, const Vocabulary& vocabulary) {
  const auto source = fmt::format("the step '{}'", text);
  const bool block = support::find_named<Flow>(text.substr(0, text.find(' '))).has_value();
  return Reader(source, vocabulary)
      .steps(parse_step_syntax(block ? text + " {}" : text, source), {}, true)
      .at(0);
}

void PartReader::refuse(const Syntax& node, const std::string& cause) const {
  Reader(source, vocabulary).refuse(node, cause);
}

int PartReader::integer(const Syntax& node, int least, int most) const {
  return Reader(source, vocabulary).integer(node, least, most);
}

std::string PartReader::units(const Syntax& node) const {
  return Reader(source, vocabulary).units(node);
}

Operand PartReader::operand(const Syntax& node) const {
  return Reader(source, vocabulary).operand(node);
}

std::vector<Step> PartReader::steps(const Syntax& node,
                                    const std::vector<std::string>& numbers) const {
  return Reader(source, vocabulary).steps(node, numbers, false);
}

}  // namespace jalad::behaviors
