#pragma once

#include <string>
#include <vector>

#include "planexec/reflexes/plan.h"

namespace jalad::reflexes {

/// A piece of a .lap file: a word, a quoted text, or a list of these in parentheses.
struct Form {
  enum class Kind { list, word, quoted };

  Kind kind = Kind::list;
  std::string text;
  Place place;
  std::vector<Form> items;
  std::vector<Form> remarks;  ///< Of a whole file: each `;` or `#` with the rest of its line.

  static constexpr std::tuple released{&Form::kind, &Form::text, &Form::place, &Form::items};
};

/// Gives a list of all the forms in a text. Throws InputError as "<source>:<line>:<column>: ...".
Form read_forms(std::string_view text, const std::string& source);

/// Likewise, where a backslash in a quoted text takes the next letter with it, as in Pogamut.
Form read_escaped_forms(std::string_view text, const std::string& source);

/// By whichever of the two the text is a plan.
Form read_plan_forms(std::string_view text, const std::string& source);

/// Nothing unless all of the text is a number.
std::optional<double> number_in(std::string_view text);

[[noreturn]] void refuse(const std::string& source, Place place, const std::string& cause);

}  // namespace jalad::reflexes
