#pragma once

#include <vector>

#include "game/basics.h"

namespace jalad::game {

/// One value for each tile of a map.
template <class Value>
class Grid {
 public:
  Grid() = default;
  Grid(int width, int height, Value value = {})
      : width_(width), height_(height), cells_(static_cast<std::size_t>(width) * height, value) {}

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] bool contains(Tile tile) const {
    return tile.x >= 0 && tile.y >= 0 && tile.x < width_ && tile.y < height_;
  }
  Value& operator[](Tile tile) { return cells_[tile.y * width_ + tile.x]; }
  const Value& operator[](Tile tile) const { return cells_[tile.y * width_ + tile.x]; }
  /// The value at `tile`, or `outside` beyond the edge.
  [[nodiscard]] Value at(Tile tile, Value outside) const {
    return contains(tile) ? (*this)[tile] : outside;
  }
  /// Row after row.
  [[nodiscard]] Value* data() { return cells_.data(); }
  [[nodiscard]] const Value* data() const { return cells_.data(); }

  void fill(Box box, Value value) {
    box.for_each([&](Tile tile) {
      if (contains(tile)) (*this)[tile] = value;
    });
  }
  void for_each(auto&& visit) const {
    for (int y = 0; y < height_; ++y) {
      for (int x = 0; x < width_; ++x) visit(Tile{x, y});
    }
  }
  bool operator==(const Grid&) const = default;

  void saved(auto&& keep) {
    keep("width", width_);
    keep("height", height_);
    keep("cells", cells_);
  }

 private:
  int width_ = 0;
  int height_ = 0;
  std::vector<Value> cells_;
};

}  // namespace jalad::game
