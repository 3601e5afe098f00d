#pragma once

#include <vector>

#include "simulator/world.h"

namespace jalad::simulator {

enum class Stride {
  arrived,
  under_way,  ///< It has taken a step or is waiting for room, and sleeps until it can go on.
  stopped,    ///< It can come no nearer.
};

/// Walks units along paths that it finds with A*. It holds only scratch space.
class Movement {
 public:
  explicit Movement(const World& world) : marks_(world.terrain->width(), world.terrain->height()) {}

  /// One step toward being within `range` of `goal`.
  Stride approach(World& world, Body& body, Box goal, int range);

 private:
  struct Mark {
    int search = 0;
    int cost = 0;
    int direction = 0;
  };

  void find_path(const World& world, Body& body, Box goal, int range);

  game::Grid<Mark> marks_;
  int search_ = 0;
  std::vector<std::uint64_t> open_;
};

/// Steps onto a neighboring tile, if it is free.
bool try_step(World& world, Body& body, Tile tile);

}  // namespace jalad::simulator
