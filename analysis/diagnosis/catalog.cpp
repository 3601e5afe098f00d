#include "analysis/diagnosis/catalog.h"

#include <algorithm>

#include "analysis/diagnosis/abstract_trace.h"
#include "analysis/diagnosis/catalog_syntax.h"
#include "behaviors/parse.h"
#include "planexec/reflexes/lap.h"
#include "support/fields.h"
#include "support/installation.h"
#include "support/registry.h"

namespace jalad::diagnosis {
namespace {

using behaviors::Syntax;
using support::lowercase;

constexpr int largest_number = 1'000'000;
/// Of operators in a row, which nest when they are read.
constexpr std::size_t longest_chain = 200;

/// Each with its place in a list.
using Names = std::map<std::string, std::size_t>;

template <class Named>
Names names_in(const std::vector<Named>& all) {
  Names found;
  for (const auto& one : all) found.emplace(one.name, found.size());
  return found;
}

class CatalogReader {
 public:
  CatalogReader(Catalog& catalog, behaviors::PartReader words)
      : catalog_(catalog),
        words_(words),
        patterns_(names_in(catalog.patterns)),
        fixes_(names_in(catalog.fixes)) {}

  void add_pattern(const Syntax& node) {
    Pattern pattern{node.parts[1].text, node.parts[2].text, expression(node.parts[3])};
    for (std::size_t i = 4; i < node.parts.size(); ++i) {
      const auto& clause = node.parts[i].parts;
      const auto word = lowercase(clause[0].text);
      if (word == "weight") {
        pattern.weight = words_.integer(clause[1], 0, largest_number);
      } else if (word == "fallback") {
        pattern.fallback = true;
      } else if (word == "explains") {
        for (std::size_t j = 1; j < clause.size(); ++j)
          pattern.explains.push_back(catalog_.patterns[pattern_named(clause[j])].name);
      } else {
        pattern.lacking = std::get<behaviors::Call>(words_.operand(clause[1]));
      }
    }
    const auto renamed =
        free_name(node.parts[1], catalog_.patterns, patterns_, catalog_.bundled_patterns);
    patterns_.emplace(pattern.name, patterns_.size());
    catalog_.patterns.push_back(std::move(pattern));
    if (!renamed) return;
    const auto follow = [&](std::vector<std::string>& names) {
      std::replace(names.begin(), names.end(), node.parts[1].text, *renamed);
    };
    for (auto& fix : catalog_.fixes) follow(fix.patterns);
    for (auto& one : catalog_.patterns) follow(one.explains);
  }

  void add_fix(const Syntax& node) {
    free_name(node.parts[1], catalog_.fixes, fixes_, catalog_.bundled_fixes);
    Fix fix{node.parts[1].text, node.parts[2].text};
    for (const auto& name : node.parts[3].parts)
      fix.patterns.push_back(catalog_.patterns[pattern_named(name)].name);
    fix.goal = goal_in(node.parts[4]);
    fix.subgoal = goal_in(node.parts[5]);
    std::vector<std::string> numbers{goal_number};
    for (std::size_t i = 6; i < node.parts.size(); ++i) {
      const auto& clause = node.parts[i];
      if (lowercase(clause.parts[0].text) == "add") {
        if (node.parts.size() > 7)
          words_.refuse(clause, "a fix that adds a drive can do nothing else");
        fix.drive = checked_drive(clause.parts[1]);
        continue;
      }
      if (lowercase(clause.parts[0].text) != "let") {
        fix.edits.push_back(edit(clause, numbers));
        continue;
      }
      numbers.push_back(new_name(clause.parts[1], game::contains(numbers, clause.parts[1].text)));
      Measure measure{numbers.back(), {}, words_.integer(clause.parts[2], 1, largest_number)};
      for (std::size_t j = 3; j < clause.parts.size(); ++j)
        measure.operands.push_back(words_.operand(clause.parts[j]));
      fix.measures.push_back(std::move(measure));
    }
    fixes_.emplace(fix.name, fixes_.size());
    catalog_.fixes.push_back(std::move(fix));
  }

 private:
  /// Gives an error from `action` the place of `node`.
  template <class Action>
  [[nodiscard]] std::invoke_result_t<Action> at(const Syntax& node, const Action& action) const {
    try {
      return action();
    } catch (const support::InputError& error) {
      words_.refuse(node, error.what());
    }
  }

  [[nodiscard]] std::string new_name(const Syntax& node, bool taken) const {
    if (taken) words_.refuse(node, fmt::format("the name '{}' is taken", node.text));
    return node.text;
  }

  /// Gives the new name of the bundled pattern or fix that had this one, if there was any.
  template <class Named>
  std::optional<std::string> free_name(const Syntax& node, std::vector<Named>& all, Names& names,
                                       std::size_t bundled) const {
    const auto holder = names.find(node.text);
    if (holder == names.end()) return std::nullopt;
    const auto place = holder->second;
    auto renamed = "bundled/" + new_name(node, place >= bundled);
    while (names.contains(renamed)) renamed.insert(0, "bundled/");
    names.erase(holder);
    names.emplace(renamed, place);
    return all[place].name = renamed;
  }

  [[nodiscard]] std::size_t pattern_named(const Syntax& node) const {
    return at(node, [&] { return support::look_up(patterns_, node.text, "pattern"); });
  }

  /// Its senses and acts can be those of an author's Lua, so they are looked up when it plays.
  [[nodiscard]] std::string checked_drive(const Syntax& node) const {
    static_cast<void>(at(node, [&] { return reflexes::parse_drive(node.text, "the drive"); }));
    return node.text;
  }

  [[nodiscard]] std::string goal_in(const Syntax& node) const {
    return node.parts.empty()
               ? ""
               : at(node.parts[0], [&] { return words_.vocabulary.goal(node.parts[0].text).name; });
  }

  [[nodiscard]] game::Cycle duration(const Syntax& node) const {
    const int number = words_.integer(node.parts[0], 0, largest_number);
    return node.parts.size() > 1 ? std::chrono::seconds(number) : game::Cycle(number);
  }

  Expression atom(const Syntax& node) {
    const auto& first = node.parts[0];
    if (node.parts.size() > 1) {
      const behaviors::Comparison comparison{
          words_.operand(first), support::parse_named<behaviors::Relation>(node.parts[1].text),
          words_.operand(node.parts[2])};
      auto& all = catalog_.comparisons;
      const std::size_t index = std::find(all.begin(), all.end(), comparison) - all.begin();
      if (index == all.size()) all.push_back(comparison);
      return {.kind = Expression::Kind::comparison, .index = index};
    }
    if (first.kind != Syntax::Kind::call)
      words_.refuse(first, "a number must be compared with something");
    if (first.parts.size() == 1)
      return {.kind = Expression::Kind::pattern, .index = pattern_named(first.parts[0])};

    const auto event = support::find_named<EventKind>(first.parts[0].text);
    if (!event) {
      const auto all = names(EventKind{});
      words_.refuse(first,
                    support::unknown("event", first.parts[0].text, {all.begin(), all.end()}) +
                        " (a sensor must be compared with something)");
    }
    if (first.parts.size() != 2) words_.refuse(first, "an event takes one argument");
    const auto& subject = first.parts[1];
    return {.kind = Expression::Kind::event,
            .event = *event,
            .subject = event == EventKind::ordered   ? one_of<game::OrderKind>(subject, "order")
                       : event == EventKind::waiting ? one_of<Obstacle>(subject, "obstacle")
                       : event == EventKind::ended   ? one_of<EndingKind>(subject, "ending")
                                                     : words_.units(subject)};
  }

  template <class Enum>
  [[nodiscard]] std::string one_of(const Syntax& node, const char* what) const {
    return at(node, [&] { return support::name_of(support::parse_named<Enum>(node.text, what)); });
  }

  [[nodiscard]] Expression failure(const Syntax& node) const {
    Expression failed{.kind = Expression::Kind::event, .event = EventKind::failed};
    if (node.kind == Syntax::Kind::quoted) {
      failed.subject = node.text;
    } else {
      failed.failure = at(node, [&] {
        return support::parse_named<game::FailureKind>(lowercase(node.text), "kind of failure");
      });
    }
    return failed;
  }

  Expression expression(const Syntax& node) {
    if (node.kind == Syntax::Kind::comparison) return atom(node);
    const auto& parts = node.parts;
    if (parts[0].kind == Syntax::Kind::number) {
      return {.kind = Expression::Kind::times,
              .parts = {expression(parts[2])},
              .time = duration(parts[3]),
              .count = words_.integer(parts[0], 1, largest_number)};
    }
    if (parts[0].kind == Syntax::Kind::keyword) {
      if (lowercase(parts[0].text) == "not")
        return {Expression::Kind::negation, {expression(parts[1])}};
      return failure(parts[1]);
    }
    if (parts.size() > longest_chain)
      words_.refuse(node, "this is too long; split it into patterns");
    auto result = expression(parts[0]);
    for (std::size_t i = 1; i < parts.size();) {
      const auto word = lowercase(parts[i++].text);
      result = {word == "and"      ? Expression::Kind::both
                : word == "or"     ? Expression::Kind::either
                : word == "for"    ? Expression::Kind::lasting
                : word == "lately" ? Expression::Kind::lately
                                   : Expression::Kind::then,
                {std::move(result)}};
      if (word != "for" && word != "lately") result.parts.push_back(expression(parts[i++]));
      if (word != "and" && word != "or") result.time = duration(parts[i++]);
    }
    return result;
  }

  [[nodiscard]] Edit edit(const Syntax& node, const std::vector<std::string>& numbers) const {
    const auto verb = lowercase(node.parts[0].text);
    Edit result{at(node,
                   [&] {
                     return support::parse_named<Edit::Kind>(
                         verb + " " + lowercase(node.parts[1].text), "edit");
                   }),
                words_.steps(node, numbers)};
    if (verb == "scale") result.percent = words_.integer(node.parts[2], 1, largest_number);
    return result;
  }

  Catalog& catalog_;
  behaviors::PartReader words_;
  Names patterns_;
  Names fixes_;
};

}  // namespace

Catalog Catalog::load(const behaviors::Vocabulary& vocabulary,
                      const std::vector<support::Path>& files, Unfit unfit) {
  Catalog catalog;
  const auto read = [&](const support::Path& file) {
    catalog.read(support::read_text(file, support::largest_small_file), file.string(), vocabulary,
                 unfit);
  };
  read(support::bundled("data/patterns.jalad"));
  read(support::bundled("data/fixes.jalad"));
  catalog.bundled_patterns = catalog.patterns.size();
  catalog.bundled_fixes = catalog.fixes.size();
  std::for_each(files.begin(), files.end(), read);
  return catalog;
}

void Catalog::read(std::string_view more, const std::string& source,
                   const behaviors::Vocabulary& vocabulary, Unfit unfit) {
  const auto file = parse_catalog_syntax(more, source);
  auto grown = *this;
  CatalogReader reader(grown, {source, vocabulary});
  // Patterns come first, so that a fix can be for one that is defined below it.
  for (const auto& node : file.parts) {
    if (lowercase(node.parts[0].text) == "pattern") reader.add_pattern(node);
  }
  for (const auto& node : file.parts) {
    try {
      if (lowercase(node.parts[0].text) == "fix") reader.add_fix(node);
    } catch (const support::InputError& error) {
      if (unfit == Unfit::refused) throw;
      grown.left_out.push_back({node.parts[1].text, error.what()});
    }
  }
  grown.text += more;
  *this = std::move(grown);
}

}  // namespace jalad::diagnosis
