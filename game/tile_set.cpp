#include "game/tile_set.h"

#include <cstring>

namespace jalad::game {
namespace {

using Word = TileSet::Word;

/// A bit for each of eight cells, which is set unless the cell is 0.
Word eight_bits(const char* cells) {
  static_assert(std::endian::native == std::endian::little);
  constexpr Word low_seven = 0x7F7F7F7F7F7F7F7F;
  constexpr Word gather_high_bits = 0x0002040810204081;
  Word bytes = 0;
  std::memcpy(&bytes, cells, sizeof bytes);
  return ((((bytes & low_seven) + low_seven) | bytes) & ~low_seven) * gather_high_bits >> 56;
}

}  // namespace

TileSet::TileSet(const Grid<char>& grid) : TileSet(grid.width(), grid.height()) {
  for (int y = 0; y < height_; ++y) {
    const char* const cells = grid.data() + y * width_;
    Word* const words = row(y);
    unsigned x = 0;
    for (const unsigned end = width_; x + 8 <= end; x += 8)
      words[x / word_bits] |= eight_bits(cells + x) << x % word_bits;
    for (int rest = static_cast<int>(x); rest < width_; ++rest) set({rest, y}, cells[rest] != 0);
  }
}

TileSet TileSet::all(int width, int height) {
  TileSet tiles(width, height);
  std::fill(tiles.row(0), tiles.row(height), ~Word());
  for (int y = 0; y < height && width % word_bits != 0; ++y)
    tiles.row(y)[width / word_bits] = (Word{1} << width % word_bits) - 1;
  return tiles;
}

void TileSet::add_row(int y, int left, int right) {
  if (y < 0 || y >= height_) return;
  right = std::min(right, width_ - 1);
  for (int x = std::max(0, left); x <= right; x += word_bits - x % word_bits) {
    const int length = std::min(right - x + 1, word_bits - x % word_bits);
    row(y)[x / word_bits] |= ~Word() >> (word_bits - length) << x % word_bits;
  }
}

void TileSet::fill(Box box, bool present) {
  const int right = std::min(width_, box.corner.x + box.size);
  const int bottom = std::min(height_, box.corner.y + box.size);
  for (int x = std::max(0, box.corner.x); x < right;) {
    const int length = std::min(right - x, word_bits - x % word_bits);
    const Word bits = ~Word() >> (word_bits - length) << x % word_bits;
    for (int y = std::max(0, box.corner.y); y < bottom; ++y) {
      Word& word = row(y)[x / word_bits];
      word = present ? word | bits : word & ~bits;
    }
    x += length;
  }
}

}  // namespace jalad::game
