#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "support/json.h"

namespace jalad::wargus_files {

/// `Name({...})`, whose table holds only whole numbers, truth values, strings and further tables.
struct DataCall {
  std::string name;
  support::Json table;  ///< An object if it has keys, and otherwise an array.
  int line = 0;
};

/// Reads Lua that is nothing but such calls and comments, without running it. Anything else throws
/// InputError as "<source>:<line>: ...", after the calls before it have been handed over.
void read_data_calls(std::string_view text, const std::string& source,
                     const std::function<void(const DataCall&)>& take);

}  // namespace jalad::wargus_files
