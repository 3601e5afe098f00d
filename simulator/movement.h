#pragma once

#include <vector>

#include "simulator/frontier.h"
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
  explicit Movement(const World& world)
      : marks_(world.terrain->width(), world.terrain->height()),
        open_(static_cast<std::size_t>(marks_.width()) * marks_.height()) {}

  /// One step toward being within `range` of `goal`.
  Stride approach(World& world, Body& body, Box goal, int range);
  [[nodiscard]] long searched() const { return searched_; }

 private:
  struct Mark {
    int search = 0;
    int cost = 0;
    std::uint8_t x = 0;
    std::uint8_t y = 0;
    std::uint8_t direction = 0;
  };
  struct Aim;

  static Aim size_up(const World& world, const Body& body, Box goal, int range);
  /// A bit for each direction in which a body could step to a tile that the search has not reached.
  [[nodiscard]] unsigned ways_on(const World& world, Tile tile, bool flies) const;
  /// Gives a body a path with nothing on it, on which each step leads nearer, if it sees one.
  bool go_straight(const World& world, Body& body, Box goal, int range);
  void find_path(const World& world, Body& body, const Aim& aim);
  /// Gives a body a short way to a place some steps along a long path, and the rest of that path.
  /// False if there is none.
  bool join(const World& world, Body& body, const Body& guide);

  // These two are in sailing.cpp.
  Stride sail(World& world, Body& ship, Box goal, int range);
  void find_course(const World& world, Body& ship, Box goal, int range);

  game::Grid<Mark> marks_;
  int search_ = 0;
  long searched_ = 0;  // Tiles, in all.
  Frontier open_;
  std::vector<Tile> way_;
};

/// Steps or sails onto a neighboring tile, if it is free.
bool try_step(World& world, Body& body, Tile tile);

}  // namespace jalad::simulator
