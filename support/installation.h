#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace jalad::support {

std::string_view version();

/// An environment variable's value, or "".
std::string environment(const char* name);

/// A file or folder that ships with Jalad, named from the repository's root. It is in $JALAD_HOME
/// if that is set, else in the installation that the program is part of, else in linked_home().
std::filesystem::path bundled(std::string_view relative);

/// The checkout, or for a program that is built with find_package(Jalad), that installation's data.
const char* linked_home();

}  // namespace jalad::support
