#pragma once

#include <fmt/format.h>

#include <concepts>
#include <string>
#include <string_view>

namespace jalad::support {

/// "1 game" or "2 games", with the number padded to `width` on its left.
std::string counted(std::integral auto number, std::string_view thing, int width = 1) {
  return fmt::format("{:>{}} {}{}", number, width, thing, number == 1 ? "" : "s");
}

}  // namespace jalad::support
