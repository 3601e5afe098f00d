#pragma once

#include <string>

#include "support/json.h"

namespace jalad::support {

/// One line of CSV as RFC 4180 has it, with its line end. Null is an empty cell. Text that a
/// spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_line(const Json::Array& cells);

}  // namespace jalad::support
