#pragma once

#include <map>
#include <string>
#include <string_view>

namespace jalad::fuzz {

/// Takes in a file's bytes as Jalad would. It may throw InputError, and nothing else.
using Reader = void (*)(std::string_view bytes);

/// By the name of their folder in tests/fuzz/seeds.
const std::map<std::string, Reader>& readers();

}  // namespace jalad::fuzz
