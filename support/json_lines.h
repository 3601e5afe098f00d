#pragma once

#include <functional>

#include "support/json.h"

namespace jalad::support {

/// Hands over each line of a file that is added to as work goes on. A last line that a kill cut
/// short does not count. Gives the text of the others.
std::string read_json_lines(const Path& path, const std::function<void(const Json&)>& take);

/// Throws InputError if line `number` of a file is longer than `largest_record`.
void check_line(const Path& path, long number, std::size_t size);

void append_json_line(const Path& path, const Json& line);

}  // namespace jalad::support
