#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "game/place.h"
#include "support/released_members.h"

namespace jalad::behaviors {

using support::get;

struct Call;

/// What is not known when the text is read. Either `$name`, which stands for an argument of the
/// goal, or a formula where a number may stand, which is worked out as the game goes.
struct Parameter {
  std::string name;
  std::vector<Call> formula;  ///< One, or none. Use as_term() and formula_in().

  static constexpr std::tuple released{&Parameter::name};
  bool operator==(const Parameter& other) const;
  auto operator<=>(const Parameter& other) const { return name <=> other.name; }
  void saved(auto&& keep) {
    keep("name", name);
    keep("formula", formula);
  }
};

/// A number; a word, such as a role or resource; or a parameter.
using Term = std::variant<int, std::string, Parameter>;
using Bindings = std::map<std::string, Term>;

/// A goal or sensor with its arguments, such as `have(2, barracks)` or `count(worker)`. It can also
/// be an operator with its two sides: see is_operator().
struct Call {
  std::string name;
  std::vector<Term> arguments;
  std::optional<game::Place> place;  ///< Of a sensor that counts only the units there.

  static constexpr std::tuple released{&Call::name, &Call::arguments};
  bool operator==(const Call&) const = default;

  void saved(auto&& keep) {
    keep("name", name);
    keep("arguments", arguments);
    keep("place", place);
  }
};

using Operand = std::variant<Term, Call>;

/// Whether a call is `+`, `-`, `*`, `/`, `min` or `max`.
bool is_operator(const Call& call);
/// The result is kept within the largest number, a quotient is rounded toward 0, and dividing by 0
/// gives 0.
int calculate(const std::string& operation, int left, int right);
Term as_term(Operand operand);
/// Null unless the term is a formula.
const Call* formula_in(const Term& term);

/// With 1 for each formula, where only the kind of goal matters.
Call without_formulas(Call goal);

enum class Relation { less, at_most, equal, unequal, at_least, greater };
constexpr auto names(Relation /*tag*/) { return std::array{"<", "<=", "==", "!=", ">=", ">"}; }

bool compare(int left, Relation relation, int right);

struct Comparison {
  Operand left;
  Relation relation = Relation::at_least;
  Operand right;

  bool operator==(const Comparison&) const = default;

  void saved(auto&& keep) {
    keep("left", left);
    keep("relation", relation);
    keep("right", right);
  }
};

/// Holds when every comparison of any one alternative does.
struct Condition {
  std::vector<std::vector<Comparison>> alternatives;

  bool operator==(const Condition&) const = default;

  void saved(auto&& keep) { keep("alternatives", alternatives); }
};

/// A comparison of the form `sensor >= amount`: the kind that orders can make true.
struct Threshold {
  Call sensor;
  int amount = 0;

  /// The sensor's first argument, or "".
  [[nodiscard]] std::string subject() const;
};

Condition at_least(const std::vector<Threshold>& thresholds);
/// The thresholds in a condition's first alternative.
std::vector<Threshold> thresholds(const Condition& condition);
/// Those in formulas too.
std::vector<Call> sensors_in(const Condition& condition);
std::vector<Call> sensors_in(const Operand& operand);

/// Replaces the parameters that have a binding.
void bind(Term& term, const Bindings& bindings);
void bind(Call& call, const Bindings& bindings);
void bind(Condition& condition, const Bindings& bindings);

/// The text of a term that is a word, or "".
const std::string& word(const Term& term);

}  // namespace jalad::behaviors
