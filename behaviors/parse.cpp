#include "behaviors/parse.h"

#include <set>

#include "behaviors/manuscript.h"
#include "behaviors/step_reader.h"
#include "behaviors/warnings.h"
#include "support/fields.h"

namespace jalad::behaviors {
namespace {

using Kind = Syntax::Kind;

/// Turns syntax into a goal or a behavior.
class Reader : public TermReader {
 public:
  using TermReader::TermReader;

  Goal goal(const Syntax& node) {
    const auto& head = node.parts[0].parts;
    Goal result{.name = head[0].text};
    for (std::size_t i = 1; i < head.size(); ++i) {
      if (head[i].kind != Kind::name || !parameters.emplace(head[i].text, Sort::anything).second) {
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
      if (argument.kind == Kind::parameter) parameters.emplace(argument.text, Sort::anything);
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
              {at(part.parts[0], [&] { return vocabulary.goal(part.parts[0].text).name; }),
               integer(part.parts[1], 0)});
          break;
        case Kind::episode: result.episodes.push_back(episode(part, result.goal)); break;
        default: break;
      }
    }
    result.body = StepReader(*this).body(node);
    return result;
  }

 private:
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

  [[nodiscard]] double fraction(const Syntax& node, const char* what) const {
    const double value = std::strtod(node.text.c_str(), nullptr);
    if (value < 0 || value > 1) refuse(node, fmt::format("{} must be from 0 to 1", what));
    return value;
  }

  Episode episode(const Syntax& node, const Call& goal) {
    Episode result{Reader(source, vocabulary).goal_call(node.parts[0])};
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
};

Library library_in(const Syntax& file, const std::string& source, Vocabulary& vocabulary) {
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

}  // namespace

Library parse_library(std::string_view text, const std::string& source, Vocabulary& vocabulary) {
  return library_in(parse_file_syntax(text, source), source, vocabulary);
}

Manuscript parse_manuscript(std::string_view text, const std::string& source,
                            Vocabulary& vocabulary) {
  const auto file = parse_file_syntax(text, source);
  Manuscript read{library_in(file, source, vocabulary), {}, warnings(file, source)};
  read.comments = comments_in(text, file, read.library);
  for (auto& warning : warnings(read.library, vocabulary))
    read.warnings.push_back(std::move(warning));
  return read;
}

void make_room_for(std::string_view text, const std::string& source, Vocabulary& vocabulary) {
  for (const auto& node : parse_file_syntax(text, source).parts) {
    if (node.kind != Kind::goal) continue;
    const auto& name = node.parts[0].parts[0].text;
    if (vocabulary.goals().contains(name)) vocabulary.remove_goal(name);
  }
}

Library read_library(const support::Path& path, Vocabulary& vocabulary) {
  return parse_library(support::read_text(path, support::largest_cases), path.string(), vocabulary);
}

Call parse_goal(std::string_view text, const std::string& source, const Vocabulary& vocabulary) {
  return Reader(source, vocabulary).goal_call(parse_call_syntax(text, source));
}

Step parse_headline(const std::string& text, const Vocabulary& vocabulary) {
  const auto source = fmt::format("the step '{}'", text);
  const bool block = support::find_named<Flow>(text.substr(0, text.find(' '))).has_value();
  TermReader terms(source, vocabulary);
  return StepReader(terms, true).body(parse_step_syntax(block ? text + " {}" : text, source)).at(0);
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
  TermReader terms(source, vocabulary);
  for (const auto& name : numbers) terms.parameters.emplace(name, TermReader::Sort::number);
  return StepReader(terms).body(node);
}

}  // namespace jalad::behaviors
