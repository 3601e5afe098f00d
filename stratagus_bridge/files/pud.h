#pragma once

#include <string_view>

#include "stratagus_bridge/files/map_paths.h"

namespace jalad::wargus_files {

/// The two files of Wargus's format that stand for a map of Warcraft II, given as the contents of
/// its .pud file. Errors throw InputError, which does not name the file.
MapTexts convert_pud(std::string_view bytes);

}  // namespace jalad::wargus_files
