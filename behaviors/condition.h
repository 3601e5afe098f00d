#pragma once

#include <array>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace jalad::behaviors {

/// `$name`: stands for an argument of the goal.
struct Parameter {
  std::string name;

  auto operator<=>(const Parameter&) const = default;

  void saved(auto&& keep) { keep("name", name); }
};

/// A number; a word, such as a role or resource; or a parameter.
using Term = std::variant<int, std::string, Parameter>;
using Bindings = std::map<std::string, Term>;

/// A goal or sensor with its arguments, such as `have(2, barracks)` or `count(worker)`.
struct Call {
  std::string name;
  std::vector<Term> arguments;

  bool operator==(const Call&) const = default;

  void saved(auto&& keep) {
    keep("name", name);
    keep("arguments", arguments);
  }
};

using Operand = std::variant<Term, Call>;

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
std::vector<Call> sensors_in(const Condition& condition);

/// Replaces the parameters that have a binding.
void bind(Term& term, const Bindings& bindings);
void bind(Call& call, const Bindings& bindings);
void bind(Condition& condition, const Bindings& bindings);

/// The text of a term that is a word, or "".
const std::string& word(const Term& term);

}  // namespace jalad::behaviors
