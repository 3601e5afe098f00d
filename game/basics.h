#pragma once

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <compare>
#include <cstdlib>
#include <utility>

namespace jalad::game {

/// Game time. Thirty cycles are one game second.
using Cycle = std::chrono::duration<int, std::ratio<1, 30>>;

/// Players see the state and give orders at cycle 1 and then once a beat.
constexpr Cycle beat{15};

/// The owner of mines and critters.
constexpr int neutral_slot = 15;
constexpr int player_slots = 8;
/// Wargus lets no player's units eat more, however many farms it has.
constexpr int most_food = 200;
/// That a player can have at once: so many units, and as many buildings.
constexpr int most_units = 200;
constexpr int largest_map_side = 256;
/// That a user can give. Two of them add up within an int.
constexpr int largest_number = 1'000'000'000;

/// Never reused within a game. Stratagus's oil patches count down from -1, so that all other units
/// have the ids that release 1's checkpoints and traces know them by.
enum class UnitId : int {};

/// An index into Rules: a kind of unit or building, or an upgrade.
enum class TypeId : int {};

struct Tile {
  int x = 0;
  int y = 0;

  auto operator<=>(const Tile&) const = default;
  Tile operator+(Tile other) const { return {x + other.x, y + other.y}; }
  Tile operator-(Tile other) const { return {x - other.x, y - other.y}; }
  void fields(auto&& visit) {
    visit("x", x);
    visit("y", y);
  }
};

constexpr int dot(Tile a, Tile b) { return a.x * b.x + a.y * b.y; }

/// The eight steps a unit can take, clockwise from north.
constexpr std::array<Tile, 8> directions{
    {{0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}}};

/// Steps between two tiles on open ground.
inline int steps(Tile a, Tile b) { return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y)); }

/// The square that a unit or building covers.
struct Box {
  Tile corner;
  int size = 1;

  [[nodiscard]] bool contains(Tile tile) const {
    const int dx = tile.x - corner.x;
    const int dy = tile.y - corner.y;
    // One sign tells, which spares four branches.
    return (dx | dy | (size - 1 - dx) | (size - 1 - dy)) >= 0;
  }
  [[nodiscard]] Tile center() const { return corner + Tile{size / 2, size / 2}; }
  [[nodiscard]] Box grown(int margin) const {
    return {corner + Tile{-margin, -margin}, size + 2 * margin};
  }
  void for_each(auto&& visit) const {
    for (int y = 0; y < size; ++y) {
      for (int x = 0; x < size; ++x) visit(corner + Tile{x, y});
    }
  }

  void saved(auto&& keep) {
    keep("corner", corner);
    keep("size", size);
  }
};

/// How far the nearest tiles of two boxes are apart, along each axis.
inline Tile gaps(Box a, Box b) {
  const auto gap = [&](int from, int to) {
    return std::max(0, std::max(from - to - b.size, to - from - a.size) + 1);
  };
  return {gap(a.corner.x, b.corner.x), gap(a.corner.y, b.corner.y)};
}

/// Distance as the engine measures range: between the nearest tiles, rounded down. Touching is 1.
inline int distance(Box a, Box b) {
  const auto [dx, dy] = gaps(a, b);
  return static_cast<int>(std::sqrt(static_cast<double>(dx * dx + dy * dy)));
}

/// Whether distance() is at most `range`. This is the quicker to find.
inline bool in_reach(Box a, Box b, int range) {
  const auto [dx, dy] = gaps(a, b);
  return range >= 0 && dx * dx + dy * dy < (range + 1L) * (range + 1L);
}

enum class Resource { gold, wood, oil };
constexpr auto names(Resource /*tag*/) { return std::array{"gold", "wood", "oil"}; }
constexpr std::array all_resources{Resource::gold, Resource::wood, Resource::oil};

struct Resources {
  int gold = 0;
  int wood = 0;
  int oil = 0;

  bool operator==(const Resources&) const = default;
  int& operator[](Resource r) {
    return r == Resource::gold ? gold : r == Resource::wood ? wood : oil;
  }
  int operator[](Resource r) const {
    return r == Resource::gold ? gold : r == Resource::wood ? wood : oil;
  }
  Resources& operator+=(const Resources& other) {
    for (const auto r : all_resources) (*this)[r] += other[r];
    return *this;
  }
  Resources& operator-=(const Resources& other) {
    for (const auto r : all_resources) (*this)[r] -= other[r];
    return *this;
  }
  /// A debt in a resource that `cost` does not need is no obstacle.
  [[nodiscard]] bool covers(const Resources& cost) const {
    return std::max(gold, 0) >= cost.gold && std::max(wood, 0) >= cost.wood &&
           std::max(oil, 0) >= cost.oil;
  }
  void fields(auto&& visit) {
    visit("gold", gold);
    visit("wood", wood);
    visit("oil", oil);
  }
};

/// Whether a container holds `value`.
bool contains(const auto& values, const auto& value) {
  // The lists are short, and std::find is unrolled too far to be inlined.
  for (const auto& one : values) {
    if (one == value) return true;
  }
  return false;
}

}  // namespace jalad::game
