#pragma once

#include <array>
#include <string>

#include "stratagus_bridge/art/canvas.h"

namespace jalad::stratagus_bridge {

enum class Subject {
  backdrop,
  panel,
  cursor,
  gauge,
  font,
  tileset,
  missile,
  site,
  remains,
  nothing,
  building,
  source,
  worker,
  melee,
  rider,
  ranged,
  siege,
  flyer,
  ship,
};
constexpr auto names(Subject /*tag*/) {
  return std::array{"backdrop", "panel",   "cursor",  "gauge",    "font",   "tileset", "missile",
                    "site",     "remains", "nothing", "building", "source", "worker",  "melee",
                    "rider",    "ranged",  "siege",   "flyer",    "ship"};
}

/// A picture that Wargus's scripts ask for. A backdrop is one image; the rest are sheets of frames.
struct Picture {
  std::string file;
  Subject subject = Subject::backdrop;
  int width = 0;  ///< Of one frame, in pixels.
  int height = 0;
  std::string label;  ///< A unit's name, a worker's load, or the ground of each frame of a tileset.

  void fields(auto&& visit) {
    visit("file", file);
    visit("subject", subject);
    visit("width", width);
    visit("height", height);
    visit("label", label);
  }
};

/// Plain art: ground by color, buildings by name, units by shape, and both in their owner's color.
Canvas draw(const Picture& picture);

}  // namespace jalad::stratagus_bridge
