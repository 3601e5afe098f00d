#include "stratagus_bridge/art/canvas.h"

#include <png.h>

#include <array>
#include <cctype>
#include <stdexcept>

namespace jalad::stratagus_bridge {
namespace {

/// From space to Z. Each octal digit is a row of three dots, from the top.
constexpr std::array<int, 59> glyphs{
    0,      022202, 055000, 057575, 036236, 051245, 025257, 022000, 012221, 042224, 005250, 002720,
    000024, 000700, 000002, 011244, 075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
    075757, 075717, 002020, 002024, 012421, 007070, 042124, 071202, 075747, 025755, 065656, 034443,
    065556, 074647, 074644, 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555, 025552,
    065644, 025573, 065655, 034216, 072222, 055557, 055552, 055775, 055255, 055222, 071247};

/// RGB, in the order of Ink.
constexpr std::array<std::uint32_t, 13> colors{0xFF00FF, 0xFFFFFF, 0x101010, 0xF4F4F4, 0x8C8C90,
                                               0x30343C, 0x7CA858, 0xB09C68, 0x205428, 0x704820,
                                               0x2858A0, 0x68A0C8, 0xF0C830};

}  // namespace

void Canvas::fill(int left, int top, int width, int height, Ink ink) {
  for (int y = top; y < top + height; ++y) {
    for (int x = left; x < left + width; ++x) pixels_.fill({{x, y}}, ink);
  }
}

void Canvas::write(int left, int top, std::string_view text, int scale, Ink ink) {
  for (const char letter : text) {
    const auto index =
        static_cast<std::size_t>(std::toupper(static_cast<unsigned char>(letter)) - ' ');
    const int dots = index < glyphs.size() ? glyphs[index] : 0;
    for (int dot = 0; dot < 15; ++dot) {
      if ((dots >> (14 - dot) & 1) != 0)
        fill(left + dot % 3 * scale, top + dot / 3 * scale, scale, scale, ink);
    }
    left += 4 * scale;
  }
}

void Canvas::paste(int left, int top, const Canvas& other) {
  other.pixels_.for_each([&](game::Tile at) {
    pixels_.fill({at + game::Tile{left, top}}, other.pixels_[at]);
  });
}

std::string Canvas::png() const {
  constexpr std::size_t entries = 256;
  std::array<std::uint8_t, entries * 4> palette{};
  for (std::size_t i = 0; i < entries; ++i) {
    const std::uint32_t rgb = i < colors.size() ? colors[i] : colors[static_cast<int>(Ink::gray)];
    for (std::size_t part = 0; part < 3; ++part)
      palette[4 * i + part] = rgb >> (16 - 8 * part) & 0xFF;
    palette[4 * i + 3] = i == 0 ? 0 : 0xFF;
  }
  png_image image{};
  image.version = PNG_IMAGE_VERSION;
  image.width = width();
  image.height = height();
  image.format = PNG_FORMAT_RGBA_COLORMAP;
  image.flags = PNG_IMAGE_FLAG_FAST;
  image.colormap_entries = entries;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, &pixels_[{0, 0}], 0,
                                palette.data()) == 0) {
    throw std::runtime_error(image.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace jalad::stratagus_bridge
