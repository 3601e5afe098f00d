#include "stratagus_bridge/files/map_paths.h"

#include <algorithm>
#include <map>
#include <optional>

#include "stratagus_bridge/files/pud.h"
#include "support/encodings.h"
#include "support/error.h"
#include "support/file_names.h"
#include "support/hash.h"
#include "support/installation.h"
#include "support/sandbox.h"
#include "support/text.h"

namespace jalad::wargus_files {
namespace {

namespace fs = std::filesystem;
using support::Path;

using support::format_of;

/// A map's name as a trace or a manifest has it.
std::string key_of(const Path& file) { return support::as_utf8(map_name(file)); }

/// Once unpacked. Wargus's editor writes 1.5 MB for a map of the largest size.
constexpr std::size_t largest_map_file = std::size_t{32} << 20;
constexpr std::size_t largest_pud = std::size_t{4} << 20;

bool is_setup(const Path& file) { return format_of(file) == ".sms"; }

/// A map that Wargus has converted goes before the .pud of the same name.
template <class Iterator>
std::map<std::string, Path> maps_in(const Path& folder, bool (*wanted)(const Path&) = is_map) {
  std::vector<Path> files;
  std::error_code ignored;
  for (const auto& entry :
       Iterator(folder, fs::directory_options::skip_permission_denied, ignored)) {
    if (wanted(entry.path())) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  std::stable_partition(files.begin(), files.end(), std::not_fn(is_pud));
  std::map<std::string, Path> maps;
  for (const auto& file : files) maps.emplace(key_of(file), file);
  return maps;
}

/// The file at a path, or its gzipped form.
std::optional<Path> file_at(const Path& path) {
  std::error_code ignored;
  for (const Path& form : {path, Path(path.string() + ".gz")}) {
    if (fs::is_regular_file(form, ignored)) return form;
  }
  return std::nullopt;
}

Path with_slashes(std::string name) {
  std::replace(name.begin(), name.end(), '\\', '/');
  return name;
}

/// What a .smp file gives to DefineMapSetup, if it calls that.
std::optional<std::string> named_setup(const Path& presentation) {
  auto text = read_map_text(presentation);
  if (text.find("DefineMapSetup") == std::string::npos) return std::nullopt;
  try {
    const auto name = support::run_sandboxed(
        support::bundled("stratagus_bridge/files/map_setup_name.lua"),
        {presentation.filename().string()}, [&](const std::string& /*name*/) { return text; });
    return name.is_null() ? std::nullopt : std::optional(name.string());
  } catch (const support::LimitError& error) {
    throw support::LimitError("{}: {}", presentation.string(), error.what());
  } catch (const support::InputError& error) {
    throw support::InputError("{}: {}", presentation.string(), error.what());
  }
}

}  // namespace

std::optional<Path> map_at(const Path& path) {
  if (auto file = file_at(path); file && is_map(path)) return file;
  const auto beside = maps_in<fs::directory_iterator>(path.parent_path());
  const auto found = beside.find(key_of(path));
  return found == beside.end() ? std::nullopt : std::optional(found->second);
}

std::string map_name(const Path& file) {
  const auto name = support::uncompressed(file);
  return is_map(name) || is_setup(name) ? name.stem() : name;
}

Path setup_file(const Path& presentation) {
  if (is_pud(presentation)) return presentation;
  const auto folder = fs::absolute(presentation).parent_path();
  const auto named = named_setup(presentation);
  // Stratagus takes a gzipped one for a gzipped map, even beside a plain one.
  const auto wanted =
      named
          ? with_slashes(*named)
          : Path(map_name(presentation) + (presentation.extension() == ".gz" ? ".sms.gz" : ".sms"));
  if (const auto file = file_at(folder / wanted); file && is_setup(wanted))
    return file->lexically_normal();
  // A name can also begin at Wargus's data folder, which the map may have been copied out of.
  const auto beside = maps_in<fs::directory_iterator>(folder, is_setup);
  if (const auto found = beside.find(key_of(wanted)); found != beside.end()) return found->second;
  throw support::InputError(
      "{}: there is no .sms file {}; copy it beside this one", presentation.string(),
      named ? fmt::format("'{}', which it names", *named) : "of the same name");
}

std::optional<Path> script_beside(const Path& setup, const std::string& name) {
  const auto file = with_slashes(name).filename();
  const auto format = format_of(file);
  const bool addition = format == ".preamble" || format == ".postamble";
  if (!addition && format != ".lua" && format != ".sms") return std::nullopt;
  if (auto found = file_at(setup.parent_path() / file); found || !addition) return found;
  // The map may have been gzipped since the editor wrote these.
  return file_at(setup.parent_path() / (support::uncompressed(file.stem()).string() + format));
}

std::vector<Path> map_files(const Path& map) {
  if (is_pud(map)) return {map};
  std::vector files{map, setup_file(map)};
  for (const char* ending : {".preamble", ".postamble"}) {
    if (auto file = script_beside(files[1], files[1].filename().string() + ending))
      files.push_back(std::move(*file));
  }
  return files;
}

std::string read_map_text(const Path& file) { return support::read_text(file, largest_map_file); }

MapTexts map_texts(const Path& map) {
  if (!is_pud(map)) return {read_map_text(map), read_map_text(setup_file(map))};
  const auto bytes = support::read_bytes(map, largest_pud);
  try {
    return convert_pud(bytes);
  } catch (const support::InputError& error) {
    throw support::InputError("{}: {}", map.string(), error.what());
  }
}

std::string map_hash(const Path& presentation) {
  support::Hash hash;
  for (const auto& file : map_files(presentation))
    hash.add(is_pud(file) ? support::read_bytes(file, largest_pud) : read_map_text(file));
  return hash.hex();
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

bool is_map(const Path& file) { return format_of(file) == ".smp" || is_pud(file); }

bool is_pud(const Path& file) { return format_of(file) == ".pud"; }

Path find_map(const std::string& name, const Path& wargus_data) {
  std::vector<Path> folders{support::bundled("data/maps"), fs::current_path(), wargus_data};
  // With a folder or an extension, it is the user's file that is meant.
  if (name != map_name(name)) std::swap(folders[0], folders[1]);
  folders.push_back(support::bundled("data/maps/training"));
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
