#pragma once

#include <optional>
#include <string>
#include <vector>

#include "support/files.h"

namespace jalad::wargus_files {

/// A map's name: that of its file without ".smp", ".sms" or ".pud", and ".gz".
std::string map_name(const support::Path& file);

/// The .sms file that a map's .smp file names, or else the one of the same name beside it. For a
/// .pud, that file itself.
support::Path setup_file(const support::Path& presentation);

/// The Lua file that a map's `setup` file means by `name`, if it is in the same folder.
std::optional<support::Path> script_beside(const support::Path& setup, const std::string& name);

/// The files that a map is made of, with the one that names it first.
std::vector<support::Path> map_files(const support::Path& map);

/// One of a map's Lua files.
std::string read_map_text(const support::Path& file);

/// The Lua of a map's .smp and .sms files.
struct MapTexts {
  std::string presentation;
  std::string setup;
  std::vector<std::string> left_out;  ///< What a .pud has that Wargus passes over.
};

/// A .pud is converted. Errors throw InputError, naming the file.
MapTexts map_texts(const support::Path& map);

/// The names of Jalad's own maps.
std::vector<std::string> bundled_maps();

/// The names of the maps in a Wargus data folder.
std::vector<std::string> wargus_maps(const support::Path& wargus_data);

/// Whether a file is a map's .smp or .pud file, by its name.
bool is_map(const support::Path& file);
bool is_pud(const support::Path& file);

/// The absolute path of the .smp or .pud file for a bundled name, a path, a path inside the Wargus
/// data folder, or the name of a map there. `wargus_data` may be empty. Extensions may be left out.
support::Path find_map(const std::string& name, const support::Path& wargus_data);

/// The map at a path, whose extensions can be left out.
std::optional<support::Path> map_at(const support::Path& path);

/// Of all of a map's files.
std::string map_hash(const support::Path& presentation);

}  // namespace jalad::wargus_files
