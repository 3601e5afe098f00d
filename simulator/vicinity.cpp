#include "simulator/vicinity.h"

namespace jalad::simulator {
namespace {

constexpr int middle_row = Vicinity::radius;
constexpr int row_length = 2 * Vicinity::radius + 1;

}  // namespace

Vicinity::Row Vicinity::free_in_row(int offset) const {
  const Tile first = center_ + Tile{-radius, offset};
  auto free = world_.passable_tiles.run(first, row_length);
  for (auto taken = world_.on_foot.run(first, row_length) & free; taken != 0; taken &= taken - 1) {
    const int x = std::countr_zero(taken);
    const bool stands = world_[world_.on_land[first + Tile{x, 0}]].walking_until < world_.now;
    free &= ~(game::TileSet::Word{stands} << x);
  }
  return static_cast<Row>(free);
}

const Vicinity::Rows& Vicinity::within(int steps) {
  if (steps_ < 0) {
    within_[steps_ = 0][middle_row] = Row{1} << radius;
    free_[middle_row] = free_in_row(0) | Row{1} << radius;
  }
  while (steps_ < steps) {
    const Rows& before = within_[steps_];
    Rows& after = within_[++steps_];
    const int top = middle_row - steps_;
    const int bottom = middle_row + steps_;
    free_[top] = free_in_row(-steps_);
    free_[bottom] = free_in_row(steps_);
    Row above = 0;
    Row here = 0;
    for (int y = top; y <= bottom; ++y) {
      const Row below = y + 1 < bottom ? before[y + 1] : 0;
      const Row column = above | here | below;
      after[y] = (column | column << 1 | column >> 1) & free_[y];
      above = std::exchange(here, below);
    }
  }
  return within_[steps];
}

std::optional<int> Vicinity::steps_to(Box target, int range, int limit) {
  const auto [dx, dy] = gaps(Box{center_}, target);
  const int fewest = std::max(1, std::max(dx, dy) - range);
  limit = std::min(limit, radius);
  if (fewest > limit) return std::nullopt;

  const Box area{target.corner + Tile{radius - center_.x, middle_row - center_.y}, target.size};
  const int top = std::max(0, area.corner.y - range);
  const int bottom = std::min(row_length - 1, area.corner.y + area.size - 1 + range);
  Rows goal;
  for (int y = top; y <= bottom; ++y) {
    int side = range;
    while (!in_reach(Box{{area.corner.x - side, y}}, area, range)) --side;
    const int west = std::max(0, area.corner.x - side);
    const int east = std::min(row_length - 1, area.corner.x + area.size - 1 + side);
    goal[y] = west <= east ? (Row{2} << east) - (Row{1} << west) : 0;
    if (y == middle_row) goal[y] &= ~(Row{1} << radius);
  }

  for (int steps = fewest; steps <= limit; ++steps) {
    const Rows& reached = within(steps);
    Row common = 0;
    for (int y = std::max(top, middle_row - steps); y <= std::min(bottom, middle_row + steps); ++y)
      common |= reached[y] & goal[y];
    if (common != 0) return steps;
    if (closed_in(steps)) break;
  }
  return std::nullopt;
}

bool Vicinity::closed_in(int limit) {
  if (limit <= 0) return false;
  const Rows& after = within(limit);
  const Rows& before = within(limit - 1);
  const int top = middle_row - limit;
  const int bottom = middle_row + limit;
  return after[top] == 0 && after[bottom] == 0 &&
         std::equal(&after[top + 1], &after[bottom], &before[top + 1]);
}

}  // namespace jalad::simulator
