#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "behaviors/condition.h"
#include "game/basics.h"
#include "support/released_members.h"

namespace jalad::reflexes {

using support::get;

/// Where something stands in its file. It is no part of what a plan says, so any two are equal.
struct Place {
  int line = 1;
  int column = 1;

  bool operator==(const Place& /*other*/) const { return true; }
};

/// A value in Pogamut's dialect.
struct Value {
  enum class Kind { nil, number, truth, word, text, variable };

  Kind kind = Kind::nil;
  /// Without the `'` of a word, the quotes of a text or the `$` of a variable. A text keeps its
  /// escapes, and a number its point, by which Pogamut tells 2.0 from 2.
  std::string spelling;

  bool operator==(const Value&) const = default;
  void saved(auto&& keep) {
    keep("kind", kind);
    keep("spelling", spelling);
  }
};
constexpr auto names(Value::Kind /*tag*/) {
  return std::array{"nil", "number", "truth", "word", "text", "variable"};
}

struct Argument {
  std::string name;  ///< Without its `$`. Empty if the argument goes by its place.
  Value value;

  bool operator==(const Argument&) const = default;
  void saved(auto&& keep) {
    keep("name", name);
    keep("value", value);
  }
};

/// Those without a name come first.
using Arguments = std::vector<Argument>;

struct Name {
  std::string text;
  Place place;
  /// Where it is called, those of the call. Where it is defined, its `vars` with their defaults.
  Arguments arguments;

  static constexpr std::tuple released{&Name::text, &Name::place};
  bool operator==(const Name&) const = default;
};

/// A sense with its test. Without a value, it holds if it is not 0.
struct Sense {
  Name name;
  std::variant<std::monostate, double, std::string> value;
  behaviors::Relation relation = behaviors::Relation::equal;
  bool bare = false;  ///< Without parentheses. In an action pattern it can then be an act.
  Value::Kind spelled = Value::Kind::word;  ///< What a string in `value` is the spelling of.

  static constexpr std::tuple released{&Sense::name, &Sense::value, &Sense::relation, &Sense::bare};
  bool operator==(const Sense&) const = default;
};

/// All of them must hold.
using Senses = std::vector<Sense>;

enum class TimeUnit { hours, minutes, seconds, hz, pm, none };
constexpr auto names(TimeUnit /*tag*/) {
  return std::array{"hours", "minutes", "seconds", "hz", "pm", "none"};
}

/// A time, or a frequency as the time between two firings.
struct Span {
  TimeUnit unit = TimeUnit::seconds;
  double amount = 0;

  bool operator==(const Span&) const = default;
  /// In game time, where `none` counts beats.
  [[nodiscard]] game::Cycle cycles() const;
};

/// A drive, or an element of a competence.
struct Element {
  std::string name;
  Senses trigger;
  Name action;
  std::optional<Span> frequency;  ///< Of a drive.
  std::optional<int> retries;     ///< Of a competence's element.
  std::string comment;

  bool operator==(const Element&) const = default;
};

/// By priority, the highest first.
using Levels = std::vector<std::vector<Element>>;

struct Competence {
  Name name;
  std::optional<Span> time;
  Senses goal;  ///< Without any, it is never reached.
  Levels elements;
  std::string comment;

  bool operator==(const Competence&) const = default;
};

struct ActionPattern {
  Name name;
  std::optional<Span> time;
  Senses steps;
  std::string comment;

  bool operator==(const ActionPattern&) const = default;
};

/// Pogamut's `AD`. A drive that comes to it does its action again and again, until its goal holds.
struct Adoption {
  Name name;
  Senses goal;
  Name action;

  bool operator==(const Adoption&) const = default;
};

struct DriveCollection {
  std::string kind = "SRDC";  ///< Or DC, RDC or SDC.
  std::string name = "reflexes";
  Senses goal;
  Levels drives;
  std::string comment;

  bool operator==(const DriveCollection&) const = default;
};

/// A POSH plan, as a .lap file holds it.
struct Plan {
  std::vector<std::string> documentation;  ///< Title, author and remarks.
  std::vector<ActionPattern> patterns;
  std::vector<Competence> competences;
  std::optional<DriveCollection> collection;
  std::vector<Adoption> adoptions;

  static constexpr std::tuple released{&Plan::documentation, &Plan::patterns, &Plan::competences,
                                       &Plan::collection};
  bool operator==(const Plan&) const = default;
};

/// The elements of all levels, in order.
std::vector<const Element*> flattened(const Levels& levels);
/// Every sense, and every step of an action pattern.
std::vector<const Sense*> senses_in(const Plan& plan);
/// Every use of a sense, an act or a part of the plan.
std::vector<const Name*> calls_in(const Plan& plan);
/// The names of the action patterns, then the competences, and then the adoptions.
std::vector<const Name*> definitions_in(const Plan& plan);

}  // namespace jalad::reflexes
