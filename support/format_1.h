#pragma once

#include <string>
#include <string_view>

#include "support/json.h"

namespace jalad::support {

/// The next value in one of Boost's archives.
template <class T>
T take(auto& archive) {
  T value{};
  archive >> value;
  return value;
}

/// Reads an archive that release 1 made of the type with this name, and gives the record that
/// to_record() would have made of it then. It knows those types by a table of its own, so today's
/// structs are free to change.
Json read_format_1(const std::string& text, std::string_view type);

}  // namespace jalad::support
