#include "stratagus_bridge/files/map_paths.h"

#include <algorithm>
#include <map>
#include <optional>

#include "support/encodings.h"
#include "support/error.h"
#include "support/file_names.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::wargus_files {
namespace {

namespace fs = std::filesystem;
using support::Path;

using support::format_of;

/// A map's name as a trace or a manifest has it.
std::string key_of(const Path& file) { return support::as_utf8(map_name(file)); }

template <class Iterator>
std::map<std::string, Path> maps_in(const Path& folder, std::string_view format = ".smp") {
  std::vector<Path> files;
  std::error_code ignored;
  for (const auto& entry :
       Iterator(folder, fs::directory_options::skip_permission_denied, ignored)) {
    if (format_of(entry.path()) == format) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  std::map<std::string, Path> maps;
  for (const auto& file : files) maps.emplace(key_of(file), file);
  return maps;
}

}  // namespace

std::optional<Path> map_at(const Path& path) {
  if (std::error_code ignored; is_map(path) && fs::is_regular_file(path, ignored)) return path;
  const auto beside = maps_in<fs::directory_iterator>(path.parent_path());
  const auto found = beside.find(key_of(path));
  return found == beside.end() ? std::nullopt : std::optional(found->second);
}

std::string map_name(const Path& file) {
  const auto name = support::uncompressed(file);
  return format_of(name) == ".smp" || format_of(name) == ".sms" ? name.stem() : name;
}

Path setup_file(const Path& presentation) {
  const auto beside =
      maps_in<fs::directory_iterator>(fs::absolute(presentation).parent_path(), ".sms");
  const auto found = beside.find(key_of(presentation));
  if (found != beside.end()) return found->second;
  throw support::InputError("{}: there is no .sms file of the same name; copy it beside this one",
                            presentation.string());
}

std::string map_hash(const Path& presentation) {
  return support::Hash()
      .add(support::read_text(presentation))
      .add(support::read_text(setup_file(presentation)))
      .hex();
}

std::vector<std::string> bundled_maps() {
  std::vector<std::string> names;
  for (const auto& map : maps_in<fs::directory_iterator>(support::bundled("data/maps")))
    names.push_back(map.first);
  return names;
}

std::vector<std::string> wargus_maps(const Path& wargus_data) {
  std::vector<std::string> names;
  if (wargus_data.empty()) return names;
  for (const auto& map : maps_in<fs::recursive_directory_iterator>(wargus_data / "maps"))
    names.push_back(map.first);
  return names;
}

bool is_map(const Path& file) { return format_of(file) == ".smp"; }

Path find_map(const std::string& name, const Path& wargus_data) {
  if (format_of(name) == ".pud") {
    throw support::InputError(
        "{}: this is a Warcraft II map; convert it to .smp with Wargus's pudconvert", name);
  }
  std::vector<Path> folders{support::bundled("data/maps"), fs::current_path(), wargus_data};
  // With a folder or an extension, it is the user's file that is meant.
  if (name != map_name(name)) std::swap(folders[0], folders[1]);
  for (const auto& folder : folders) {
    if (folder.empty()) continue;
    if (const auto found = map_at(folder / name)) return fs::absolute(*found).lexically_normal();
  }
  auto known = bundled_maps();
  if (!wargus_data.empty()) {
    for (const auto& [stem, file] :
         maps_in<fs::recursive_directory_iterator>(wargus_data / "maps")) {
      if (stem == key_of(name) && !Path(name).has_parent_path())
        return fs::absolute(file).lexically_normal();
      known.push_back(stem);
    }
  }
  for (const auto& beside :
       maps_in<fs::directory_iterator>((fs::current_path() / name).parent_path()))
    known.push_back(Path(name).replace_filename(beside.second.filename()));
  throw support::InputError("{}", support::unknown("map", name, known));
}

}  // namespace jalad::wargus_files
