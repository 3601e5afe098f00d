#pragma once

#include "behaviors/syntax.h"

namespace jalad::diagnosis {

/// Every declaration, clause and operation is a phrase. Throws InputError as
/// "<source>:<line>:<column>: expected ...".
behaviors::Syntax parse_catalog_syntax(std::string_view text, const std::string& source);

}  // namespace jalad::diagnosis
