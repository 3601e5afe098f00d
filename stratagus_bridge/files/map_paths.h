#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace jalad::wargus_files {

/// A map's name: that of its file without ".smp" or ".sms" and ".gz".
std::string map_name(const support::Path& file);

/// The .sms file beside a map's .smp file.
support::Path setup_file(const support::Path& presentation);

/// The names of Jalad's own maps.
std::vector<std::string> bundled_maps();

/// The names of the maps in a Wargus data folder.
std::vector<std::string> wargus_maps(const support::Path& wargus_data);

/// Whether a file is a map's .smp file, by its name.
bool is_map(const support::Path& file);

/// The absolute path of the .smp file for a bundled name, a path, a path inside the Wargus data
/// folder, or the name of a map there. `wargus_data` may be empty. Extensions may be left out.
support::Path find_map(const std::string& name, const support::Path& wargus_data);

/// The map at a path, whose extensions can be left out.
std::optional<support::Path> map_at(const support::Path& path);

/// Of both of a map's files.
std::string map_hash(const support::Path& presentation);

}  // namespace jalad::wargus_files
