#pragma once

#include <filesystem>
#include <string_view>

namespace jalad::support {

std::string_view version();

/// A file or folder that ships with Jalad, named from the repository's root.
std::filesystem::path bundled(std::string_view relative);

}  // namespace jalad::support
