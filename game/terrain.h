#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "game/grid.h"
#include "game/tile_set.h"

namespace jalad::game {

/// The values are the letters that rows of terrain are written in.
enum class Ground : char {
  land = '.',
  rough = ',',  ///< Can be walked on but not built on.
  forest = 'T',
  rock = '#',
  wall = 'W',
  water = '~',
  coast = 'c',
  blocked = 'X',
};

constexpr bool walkable(Ground ground) { return ground == Ground::land || ground == Ground::rough; }

constexpr bool wet(Ground ground) { return ground == Ground::water || ground == Ground::coast; }

/// A tile that has become something else, as when a tree is cut.
struct GroundChange {
  Tile tile;
  Ground ground = Ground::land;
};

struct Geography;
struct Waters;

/// The ground of a map at one moment. States share one of these until a tree falls.
class Terrain {
 public:
  explicit Terrain(Grid<Ground> ground);
  /// Throws InputError unless the rows make a rectangle of known letters.
  static std::shared_ptr<const Terrain> from_rows(const std::vector<std::string>& rows);

  [[nodiscard]] std::vector<std::string> rows() const;
  [[nodiscard]] std::shared_ptr<const Terrain> with(const std::vector<GroundChange>& changes) const;

  [[nodiscard]] const Grid<Ground>& ground() const { return ground_; }
  [[nodiscard]] int width() const { return ground_.width(); }
  [[nodiscard]] int height() const { return ground_.height(); }
  Ground operator[](Tile tile) const { return ground_.at(tile, Ground::blocked); }

  /// Tiles that can be walked between, buildings aside, share a region. Region 0 is not walkable.
  [[nodiscard]] int region(Tile tile) const {
    if (regions_.width() == 0) find_regions();
    return regions_.at(tile, 0);
  }
  /// 1 for each tile that can be walked on, buildings aside, and 0 for the rest.
  [[nodiscard]] const Grid<char>& open() const { return open_; }
  /// The same tiles as open(), and those with a tree.
  [[nodiscard]] const TileSet& open_tiles() const { return open_tiles_; }
  [[nodiscard]] const TileSet& forest() const { return forest_; }
  [[nodiscard]] int trees() const { return trees_; }
  /// Its regions and choke points, found on first use. See geography.h.
  [[nodiscard]] const Geography& geography() const;
  /// Its seas and shores, likewise. See waters.h.
  [[nodiscard]] const Waters& waters() const;

 private:
  struct Analysis;
  static std::shared_ptr<Analysis> no_analysis();
  struct Chart;
  static std::shared_ptr<Chart> no_chart();
  void change(const GroundChange& change);
  void find_regions() const;

  Grid<Ground> ground_;
  Grid<char> open_;
  TileSet open_tiles_;
  TileSet forest_;
  int trees_ = 0;
  mutable Grid<std::uint16_t> regions_;  // Found on first use.
  std::shared_ptr<Analysis> analysis_ = no_analysis();
  std::shared_ptr<Chart> chart_ = no_chart();  // It outlasts the felling of trees.
};

}  // namespace jalad::game
