#pragma once

#include <array>
#include <vector>

#include "game/terrain.h"

namespace jalad::game {

/// A stretch of open ground, which ends at obstacles and choke points.
struct Region {
  Tile center;  ///< Its most open tile.
  int tiles = 0;
  int island = 0;  ///< Regions that can be walked between have the same, from 1.

  void fields(auto&& visit) {
    visit("center", center);
    visit("tiles", tiles);
    visit("island", island);
  }
};

/// A narrow way between two regions.
struct Choke {
  Tile center;
  std::vector<Tile> ends;  ///< The obstacles on its two sides. One can lie beyond the map's edge.
  int width = 0;           ///< The tiles between those.
  std::vector<int> regions;

  void fields(auto&& visit) {
    visit("center", center);
    visit("ends", ends);
    visit("width", width);
    visit("regions", regions);
  }
};

/// What the ground of a map is divided into, whoever plays on it. Terrain::geography() keeps one.
///
/// Regions grow outward from the most open tiles. Two that meet become one, unless the place is
/// much narrower than both, and then it is a choke point.
struct Geography {
  explicit Geography(const Terrain& terrain);

  std::vector<Region> regions;
  std::vector<Choke> chokes;
  int islands = 0;
  Grid<int> region_at;  ///< An index into `regions`, or -1 where nobody can walk.
};

/// The tiles from one to the other, each beside the last and not only at its corner, so that no
/// unit could slip between them.
std::vector<Tile> unbroken_line(Tile from, Tile to);

}  // namespace jalad::game
