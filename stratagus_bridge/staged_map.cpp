#include "stratagus_bridge/staged_map.h"

#include "stratagus_bridge/files/map_paths.h"
#include "stratagus_bridge/files/replay_log.h"
#include "stratagus_bridge/settings.h"
#include "support/error.h"
#include "support/file_names.h"

namespace jalad::stratagus_bridge {
namespace {

using support::Path;

/// The engine wants its extensions in lower case and its Lua without a byte-order mark. It looks
/// for a setup file of another name in its own data folder.
bool loads_as_it_is(const Path& map) {
  if (wargus_files::is_pud(map)) return false;
  if (!std::filesystem::exists(map)) return true;
  std::vector<Path> files;
  try {
    files = wargus_files::map_files(map);
  } catch (const support::InputError&) {
    if (wargus_files::read_map_text(map).find("DefineMapSetup") == std::string::npos) throw;
    return true;
  }
  const auto clean = [](const Path& file) {
    const auto bytes = support::read_bytes(file);
    return support::extension_of(file) == file.extension() &&
           support::format_of(file) == support::uncompressed(file).extension() &&
           (bytes.empty() || static_cast<unsigned char>(bytes[0]) < 0x80);
  };
  return wargus_files::map_name(files[1]) == wargus_files::map_name(map) &&
         std::all_of(files.begin(), files.end(), clean);
}

}  // namespace

StagedMap::StagedMap(const Installation& installation, const Path& map)
    : path_(map_path(installation, map)) {
  if (loads_as_it_is(map)) return;
  const auto name = wargus_files::map_name(map);
  const auto& folder = folder_.emplace();
  const auto texts = wargus_files::map_texts(map);
  path_ = folder / (name + ".smp");
  support::write_file(path_, fmt::format("{}\nDefineMapSetup({})\n", texts.presentation,
                                         wargus_files::lua_string(name + ".sms")));
  support::write_file(folder / (name + ".sms"), texts.setup);
  const auto files = wargus_files::map_files(map);
  for (std::size_t i = 2; i < files.size(); ++i) {
    support::write_file(folder / (name + ".sms" + support::format_of(files[i])),
                        wargus_files::read_map_text(files[i]));
  }
}

}  // namespace jalad::stratagus_bridge
