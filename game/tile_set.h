#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include <vector>

#include "game/grid.h"

namespace jalad::game {

/// Some of a map's tiles, a bit each, so that 64 are looked at in one instruction.
class TileSet {
 public:
  using Word = std::uint64_t;
  static constexpr int word_bits = 64;

  TileSet() = default;
  TileSet(int width, int height)
      : width_(width),
        height_(height),
        stride_((width + word_bits - 1) / word_bits),
        words_(static_cast<std::size_t>(stride_) * (height + 2)) {}
  /// The tiles that are not 0.
  explicit TileSet(const Grid<char>& grid);
  static TileSet all(int width, int height);

  [[nodiscard]] int width() const { return width_; }
  [[nodiscard]] int height() const { return height_; }
  [[nodiscard]] Box whole() const { return {{0, 0}, std::max(width_, height_)}; }

  /// The tile must be on the map.
  void set(Tile tile, bool present) {
    Word& word = row(tile.y)[tile.x / word_bits];
    const Word bit = Word{1} << tile.x % word_bits;
    word = present ? word | bit : word & ~bit;
  }
  /// Puts in the tiles of a row from one column to another, as far as they are on the map.
  void add_row(int y, int left, int right);

  /// Boxes, here and below, may reach beyond the map.
  void fill(Box box, bool present);

  /// The bits of fewer than 64 tiles in a row, from `first` eastward, with `first` the lowest.
  [[nodiscard]] Word run(Tile first, int length) const {
    if (first.y < 0 || first.y >= height_ || first.x >= width_ || first.x + length <= 0) return 0;
    const Word* const words = row(first.y);
    const Word wanted = (Word{1} << length) - 1;
    if (first.x < 0) return words[0] << -first.x & wanted;
    const int column = first.x / word_bits;
    const int shift = first.x % word_bits;
    const Word next =
        shift > 0 && column + 1 < stride_ ? words[column + 1] << (word_bits - shift) : 0;
    return (words[column] >> shift | next) & wanted;
  }

  [[nodiscard]] bool has(Tile tile) const { return run(tile, 1) != 0; }
  [[nodiscard]] bool has_some_of(Box box) const {
    for (int y = 0; y < box.size; ++y) {
      if (run(box.corner + Tile{0, y}, box.size) != 0) return true;
    }
    return false;
  }

  /// Visits those of a box that are in the rows from `top` to `bottom`, row by row from the west.
  void for_each_in(Box box, auto&& visit, int top = 0, int bottom = largest_number) const {
    const int left = std::max(0, box.corner.x);
    const int right = std::min(width_, box.corner.x + box.size) - 1;
    if (left > right) return;
    const int first = left / word_bits;
    const int last = right / word_bits;
    const Word from_left = ~Word() << left % word_bits;
    const Word to_right = ~Word() >> (word_bits - 1 - right % word_bits);
    const auto visit_word = [&](Word word, int column, int y) {
      for (; word != 0; word &= word - 1)
        visit(Tile{column * word_bits + std::countr_zero(word), y});
    };
    const int end = std::min({height_, box.corner.y + box.size, bottom + 1});
    for (int y = std::max({0, box.corner.y, top}); y < end; ++y) {
      const Word* const words = row(y);
      Word mask = from_left;
      for (int column = first; column < last; ++column)
        visit_word(words[column] & std::exchange(mask, ~Word()), column, y);
      visit_word(words[last] & mask & to_right, last, y);
    }
  }

  /// The words of a row, which the next row follows. Rows -1 and height() are there, and empty.
  [[nodiscard]] Word* row(int y) { return words_.data() + (y + 1) * stride_; }
  [[nodiscard]] const Word* row(int y) const { return words_.data() + (y + 1) * stride_; }
  [[nodiscard]] int words_in_a_row() const { return stride_; }

 private:
  int width_ = 0;
  int height_ = 0;
  int stride_ = 0;
  std::vector<Word> words_;
};

}  // namespace jalad::game
