#include "wargus_files/map_paths.h"

#include <algorithm>
#include <map>
#include <optional>

#include "support/error.h"
#include "support/installation.h"
#include "support/text.h"

namespace jalad::wargus_files {
namespace {

namespace fs = std::filesystem;
using support::Path;

/// The extension under any ".gz", in lower case.
std::string format_of(const Path& file) {
  const auto extension = support::lowercase(file.extension().string());
  return extension == ".gz" ? support::lowercase(file.stem().extension().string()) : extension;
}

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
  for (const auto& file : files) maps.emplace(map_name(file), file);
  return maps;
}

std::optional<Path> at_path(const Path& path) {
  if (format_of(path) == ".smp" && fs::is_regular_file(path)) return path;
  const auto beside = maps_in<fs::directory_iterator>(path.parent_path());
  const auto found = beside.find(map_name(path));
  return found == beside.end() ? std::nullopt : std::optional(found->second);
}

}  // namespace

std::string map_name(const Path& file) {
  Path name = file.filename();
  if (support::lowercase(name.extension().string()) == ".gz") name = name.stem();
  return format_of(name) == ".smp" || format_of(name) == ".sms" ? name.stem() : name;
}

Path setup_file(const Path& presentation) {
  const auto beside =
      maps_in<fs::directory_iterator>(fs::absolute(presentation).parent_path(), ".sms");
  const auto found = beside.find(map_name(presentation));
  if (found != beside.end()) return found->second;
  throw support::InputError("{}: there is no .sms file of the same name; copy it beside this one",
                            presentation.string());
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
  for (const auto& folder : {support::bundled("data/maps"), fs::current_path(), wargus_data}) {
    if (folder.empty()) continue;
    if (const auto found = at_path(folder / name)) return fs::absolute(*found).lexically_normal();
  }
  auto known = bundled_maps();
  if (!wargus_data.empty()) {
    for (const auto& [stem, file] :
         maps_in<fs::recursive_directory_iterator>(wargus_data / "maps")) {
      if (stem == map_name(name) && !Path(name).has_parent_path())
        return fs::absolute(file).lexically_normal();
      known.push_back(stem);
    }
  }
  throw support::InputError("{}", support::unknown("map", name, known));
}

}  // namespace jalad::wargus_files
