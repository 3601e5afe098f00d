#pragma once

#include <map>
#include <string>

#include "behaviors/syntax.h"
#include "behaviors/vocabulary.h"
#include "support/error.h"

namespace jalad::behaviors {

/// Turns the syntax of numbers, words, formulas, places and conditions into values, looking every
/// word up. Errors throw InputError as "<source>:<line>:<column>: <cause>".
class TermReader {
 public:
  /// What may stand in a place.
  enum class Sort { anything, number, units, resource };

  TermReader(const std::string& text_source, const Vocabulary& words)
      : source(text_source), vocabulary(words) {}

  /// Gives an error from `action` the place of `node`.
  decltype(auto) at(const Syntax& node, auto&& action) const {
    try {
      return action();
    } catch (const support::InputError& error) {
      refuse(node, error.what());
    }
  }
  [[noreturn]] void refuse(const Syntax& node, const std::string& cause) const;
  [[noreturn]] void refuse_name(const Syntax& node, const std::string& cause,
                                const std::vector<std::string>& known) const;
  /// A second clause of a `single` kind would silently replace the first.
  void refuse_repeats(const Syntax& node, const char* what, bool (*single)(Syntax::Kind)) const;

  [[nodiscard]] int integer(const Syntax& node, int least = -game::largest_number,
                            int most = game::largest_number) const;
  [[nodiscard]] game::Resource resource(const Syntax& node) const;
  /// A type's name becomes its role.
  [[nodiscard]] std::string units(const Syntax& node) const;
  [[nodiscard]] game::Place place(const Syntax& node) const;
  Term term(const Syntax& node, Sort sort);
  Operand operand(const Syntax& node);
  /// `not` and parentheses are multiplied out.
  Condition condition(const Syntax& node, bool negated = false);
  /// A goal with its arguments, which only in a step can be `formulas`.
  Call goal_call(const Syntax& node, bool formulas = false);

  const std::string& source;
  const Vocabulary& vocabulary;
  std::map<std::string, Sort> parameters;
  bool has_party = false;  ///< The sensors of a group may be used.

 private:
  Call sensor_call(const Syntax& node);
  [[nodiscard]] Sort sort_in(const Goal& goal, const Parameter& parameter) const;
};

}  // namespace jalad::behaviors
