#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "simulator/world.h"

namespace jalad::simulator {

/// The ways from a body on land to the tiles around it, going round the units that stand still.
/// A row of tiles is one word, and the search goes only as far as it is asked.
class Vicinity {
 public:
  static constexpr int radius = 15;

  Vicinity(const World& world, const Body& body) : world_(world), center_(body.unit.tile) {}

  /// The fewest steps, from 1 to `limit`, to a tile that has `target` in range.
  std::optional<int> steps_to(Box target, int range, int limit);
  /// Whether no way is as long as `limit`.
  bool closed_in(int limit);

 private:
  using Row = std::uint32_t;
  /// The body's own row is the middle one.
  using Rows = std::array<Row, 2 * radius + 1>;

  [[nodiscard]] Row free_in_row(int offset) const;
  /// The tiles that are at most so many steps away. Only the rows that near are written.
  const Rows& within(int steps);

  const World& world_;
  Tile center_;
  int steps_ = -1;
  Rows free_;
  std::array<Rows, radius + 1> within_;
};

}  // namespace jalad::simulator
