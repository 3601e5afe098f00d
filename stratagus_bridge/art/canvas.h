#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "game/grid.h"

namespace jalad::stratagus_bridge {

/// Indices into the one palette of the generated art. The engine turns `owner` into the player's
/// color and `lettering` into the font's.
enum class Ink : std::uint8_t {
  clear,
  lettering,
  black,
  white,
  gray,
  panel,
  grass,
  dirt,
  leaves,
  trunk,
  water,
  shallows,
  gold,
  owner = 208,
};

/// An 8-bit picture. Drawing is clipped to it.
class Canvas {
 public:
  Canvas(int width, int height) : pixels_(width, height) {}

  [[nodiscard]] int width() const { return pixels_.width(); }
  [[nodiscard]] int height() const { return pixels_.height(); }

  void fill(int left, int top, int width, int height, Ink ink);
  /// Inks the pixels whose offsets from the center satisfy `inside(dx, dy)`.
  void shape(Ink ink, auto&& inside) {
    pixels_.for_each([&](game::Tile at) {
      if (inside(at.x - width() / 2, at.y - height() / 2)) pixels_[at] = ink;
    });
  }
  /// Capitals of 3 by 5 dots, each dot `scale` pixels wide, 4 dots apart.
  void write(int left, int top, std::string_view text, int scale, Ink ink);
  void paste(int left, int top, const Canvas& other);

  [[nodiscard]] std::string png() const;

 private:
  game::Grid<Ink> pixels_;
};

}  // namespace jalad::stratagus_bridge
