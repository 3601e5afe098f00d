#include "stratagus_bridge/prepare.h"

#include <map>

#include "stratagus_bridge/art/pictures.h"
#include "stratagus_bridge/session.h"
#include "support/fields.h"
#include "support/input_guard.h"
#include "support/installation.h"
#include "support/sandbox.h"

namespace jalad::stratagus_bridge {
namespace {

namespace fs = std::filesystem;
using support::InputError;
using support::Path;
using Pictures = std::map<Path, Picture>;

constexpr std::string_view config_file = "scripts/wc2-config.lua";
constexpr std::string_view config_mark = "-- Written by 'jalad wargus prepare'.\n";
constexpr std::string_view config = R"(wargus.tales = false
wargus.expansion = true
wargus.music_extension = ".ogg"
wargus.bne = false
wargus.game_font_width = 13
)";
constexpr int backdrop_side = 16;
constexpr int largest_frame = 1024;

/// Where the engine will find a picture, or nothing for a name that leads out of the folder.
std::optional<Path> place_of(const std::string& file) {
  const Path name = Path(file).lexically_normal();
  if (name.empty() || name.is_absolute() || *name.begin() == ".." || name.extension() != ".png")
    return std::nullopt;
  return *name.begin() == "graphics" ? name : "graphics" / name;
}

Pictures framed_pictures(const Path& out) {
  std::vector<std::string> tilesets;
  for (const auto& entry : fs::directory_iterator(out / "scripts/tilesets")) {
    if (entry.path().extension() == ".lua")
      tilesets.push_back("tilesets/" + entry.path().stem().string());
  }
  std::sort(tilesets.begin(), tilesets.end());
  const auto listed = support::run_sandboxed(
      support::bundled("stratagus_bridge/lua/pictures.lua"), tilesets,
      [&](const std::string& name) -> std::optional<std::string> {
        if (!Path(name).lexically_normal().string().starts_with("scripts/") ||
            !fs::exists(out / name))
          return std::nullopt;
        return support::read_text(out / name);
      });
  Pictures pictures;
  for (const auto& picture : support::from_json<std::vector<Picture>>(listed)) {
    const auto place = place_of(picture.file);
    if (!place || std::min(picture.width, picture.height) < 1 ||
        std::max(picture.width, picture.height) > largest_frame)
      continue;
    // Heroes borrow the pictures of common units, which are defined first.
    const auto [entry, added] = pictures.emplace(*place, picture);
    if (picture.subject == Subject::tileset) entry->second = picture;
  }
  return pictures;
}

/// Any other picture that a script names is drawn whole, so its size does not matter.
void add_backdrops(const Path& out, Pictures& pictures) {
  for (const auto& entry : fs::recursive_directory_iterator(out / "scripts")) {
    if (entry.path().extension() != ".lua") continue;
    const auto text = support::read_text(entry.path());
    for (auto end = text.find(".png\""); end != std::string::npos;
         end = text.find(".png\"", end + 1)) {
      const auto start = text.find_last_of("\"\n", end) + 1;
      if (const auto place = place_of(text.substr(start, end + 4 - start))) {
        pictures.emplace(*place, Picture{.width = backdrop_side, .height = backdrop_side});
      }
    }
  }
}

void check_folders(const Path& source, const Path& out) {
  if (!fs::exists(source / "scripts/stratagus.lua") || !fs::exists(source / "scripts/tilesets")) {
    throw InputError("{}: no scripts/stratagus.lua here; --source must be Wargus's source tree",
                     source.string());
  }
  if (*fs::weakly_canonical(fs::absolute(out)).lexically_relative(fs::canonical(source)).begin() !=
      "..") {
    throw InputError("{}: this is within the source tree; choose another --out", out.string());
  }
  const bool ours = fs::exists(out / config_file) &&
                    support::read_text(out / config_file).starts_with(config_mark);
  if (fs::exists(out) && !fs::is_empty(out) && !ours) {
    throw InputError("{}: this already holds other files; give --out a new or empty folder",
                     out.string());
  }
}

}  // namespace

int prepare_data(const Path& source, const Path& out) {
  support::allow_rewriting(out / config_file);
  check_folders(source, out);
  const auto write_config = [&] {
    support::write_file(out / config_file, fmt::format("{}{}", config_mark, config));
  };
  write_config();  // First, so that an interrupted run can be repeated.
  support::write_file(out / unfinished_mark, "");
  for (const char* folder : {"scripts", "maps", "campaigns"}) {
    if (!fs::exists(source / folder)) continue;
    fs::copy(source / folder, out / folder,
             fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  }
  write_config();  // Again, in case the source had one.

  auto pictures = framed_pictures(out);
  add_backdrops(out, pictures);
  for (const auto& [place, picture] : pictures)
    support::write_file(out / place, draw(picture).png());
  fs::remove(out / unfinished_mark);
  return static_cast<int>(pictures.size());
}

}  // namespace jalad::stratagus_bridge
