#pragma once

#include <array>
#include <string>

namespace jalad::game {

/// Something that every map has, or has something like. docs/places.md says how each is found.
enum class Anchor {
  base,
  mine,
  expansion,
  choke,
  wall,
  way,
  left_flank,
  right_flank,
  enemy_choke,
  enemy_expansion,
  enemy_mine,
  enemy_base,
  beside,
  unexplored,
  stale,
};
constexpr auto names(Anchor /*tag*/) {
  return std::array{"base",       "mine",       "expansion",   "choke",       "wall",
                    "way",        "left_flank", "right_flank", "enemy_choke", "enemy_expansion",
                    "enemy_mine", "enemy_base", "beside",      "unexplored",  "stale"};
}

/// A place in terms that carry over to another map: so many tiles from an anchor, as one faces
/// along the way to the enemy.
struct Place {
  static constexpr int usual_radius = 10;

  Anchor anchor = Anchor::base;
  int number = 0;    ///< Of `way`, the percentage. Of `expansion`, how many nearer ones it skips.
  std::string role;  ///< Of `beside`.
  int ahead = 0;
  int left = 0;
  int radius = usual_radius;  ///< In tiles: units this near are at the place.

  bool operator==(const Place&) const = default;
  void saved(auto&& keep) {
    keep("anchor", anchor);
    keep("number", number);
    keep("role", role);
    keep("ahead", ahead);
    keep("left", left);
    keep("radius", radius);
  }
};

}  // namespace jalad::game
