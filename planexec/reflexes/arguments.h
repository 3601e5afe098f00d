#pragma once

// The arguments and variables of Pogamut's dialect: how they are written, and what they come to.

#include "planexec/reflexes/forms.h"
#include "support/json.h"

namespace jalad::reflexes {

/// In one call, or one `vars`.
constexpr std::size_t most_arguments = 64;

/// Nothing for a list, or a word that is no value.
std::optional<Value> value_in(const Form& form);
/// Whether a list that follows a name holds its arguments, and not a sense or a time.
bool holds_arguments(const Form& list, const Name& name);
/// Of a call, or with `declaring`, of `vars`. Throws InputError as read_forms() does.
Arguments read_arguments(const Form& list, const std::string& source, bool declaring);

/// Null if none has that name.
const Value* value_of(const std::string& name, const Arguments& variables);
/// What a sense or act gets: the arguments with values for their variables, and then the variables
/// that no argument hides.
Arguments passed(const Arguments& arguments, const Arguments& variables);
/// The variables within a part of the plan that is called with `arguments`: those that it declares,
/// and then the caller's `variables` that these do not hide.
Arguments entered(const Arguments& declared, const Arguments& arguments,
                  const Arguments& variables);

/// A number, a truth value, a string with its escapes worked out, or null.
support::Json meaning_of(const Value& value);

}  // namespace jalad::reflexes
