#pragma once

#include <optional>
#include <vector>

#include "game/tile_set.h"

namespace jalad::game {

constexpr int unreachable = 1 << 20;

/// A breadth-first search that takes each step for all its tiles at once. It spreads from its
/// sources over passable tiles. An obstacle beside such a tile is reached too, but not crossed.
class Wave {
 public:
  Wave(TileSet passable, const std::vector<Box>& sources);

  /// Takes one more step. False if that reached nothing, and then neither will any other.
  bool spread();

  [[nodiscard]] int steps() const { return steps_; }
  /// Visits the tiles of a box that are just steps() from the nearest source.
  void for_each_reached(Box box, auto&& visit) const {
    front_.for_each_in(box, visit, top_, bottom_);
  }
  [[nodiscard]] bool has_just_reached(const TileSet& any) const;

 private:
  void spread_rows();
  void spread_pairs();

  TileSet passable_;
  TileSet unseen_;
  TileSet front_;
  TileSet onward_;  // Those of the front that it spreads from.
  int top_ = 0;     // The front's first row.
  int bottom_ = -1;
  int steps_ = 0;
};

/// The steps that a Wave takes to each tile, or `unreachable`. It goes only as far as it is asked.
class Distances {
 public:
  /// If few tiles outside `interest` are asked about, that saves writing down the others.
  Distances(TileSet passable, std::vector<Box> sources, std::optional<Box> interest = {});

  /// The least under a box, or `unreachable` if that is more than `limit`.
  int nearest(Box box, int limit = unreachable);
  /// Right for all the tiles up to `limit` steps away, and for others either right or
  /// `unreachable`.
  Grid<int>& up_to(int limit);

 private:
  void attend_to(Box box);
  void write_down();

  TileSet passable_;
  std::vector<Box> sources_;
  Box interest_;
  Wave wave_;
  Grid<int> known_;
};

}  // namespace jalad::game
