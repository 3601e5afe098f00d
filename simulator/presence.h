#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "game/basics.h"

namespace jalad::simulator {

/// A set of tiles, a bit each, so that those near a place are found without visiting the rest.
class Presence {
 public:
  void set(game::Tile tile, bool present) {
    auto& word = words_[tile.y * words_in_a_row + tile.x / bits];
    const auto bit = std::uint64_t{1} << tile.x % bits;
    word = present ? word | bit : word & ~bit;
  }

  /// The box may reach beyond the map.
  void for_each_in(game::Box box, auto&& visit) const {
    const int left = std::max(0, box.corner.x);
    const int right = std::min(game::largest_map_side, box.corner.x + box.size) - 1;
    const int bottom = std::min(game::largest_map_side, box.corner.y + box.size) - 1;
    for (int column = left / bits; column <= right / bits && left <= right; ++column) {
      const int first = column * bits;
      const auto mask = ~std::uint64_t() << std::max(0, left - first) &
                        ~std::uint64_t() >> std::max(0, first + bits - 1 - right);
      for (int y = std::max(0, box.corner.y); y <= bottom; ++y) {
        for (auto word = words_[y * words_in_a_row + column] & mask; word != 0; word &= word - 1)
          visit(game::Tile{first + std::countr_zero(word), y});
      }
    }
  }

  void saved(auto&& keep) { keep("words", words_); }

 private:
  static constexpr int bits = 64;
  static constexpr int words_in_a_row = game::largest_map_side / bits;

  std::vector<std::uint64_t> words_ =
      std::vector<std::uint64_t>(game::largest_map_side * words_in_a_row);
};

}  // namespace jalad::simulator
